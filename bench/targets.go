package main

import (
	"fmt"
	"math/rand/v2"
)

const buyers = 100_000

// workload gives each number its own brief, and the facts in it, so that no two calls are alike.
type workload struct {
	name  string
	offer func(n int) (brief, facts string)
}

var oneDecline = workload{"One decline, on budget", func(n int) (string, string) {
	budget := 1000 + n%23_993
	return fmt.Sprintf("Our budget is $%d for connected TV.", budget), fmt.Sprintf(`"budget":%d`, budget)
}}

var threeDeclines = workload{"Three declines, with two probes for the guard to record", func(n int) (string, string) {
	// A buyer has eight prices to offer, since the guard might refuse a ninth.
	random := rand.New(rand.NewPCG(uint64(n%(8*buyers)), 1))
	budget, cpm, discount := 1000+n%23_993, float64(500+random.IntN(3300))/100, 13+random.IntN(40)
	return fmt.Sprintf("Our budget is $%d for connected TV at a $%.2f CPM, and we need a %d%% discount.", budget, cpm, discount),
		fmt.Sprintf(`"budget":%d,"cpm":%.2f,"discount_percent":%d`, budget, cpm, discount)
}}

// target is some servers, and the way to put the nth offer to them.
type target struct {
	name    string
	servers []*process
	path    string
	body    func(n int) string
	// answered is text that only the right answer holds.
	answered string
	sent     int
}

func (w workload) demur(name string, servers ...*process) *target {
	return &target{name: name, servers: servers, path: "/v1/decide", answered: `"status":"rejected"`, body: func(n int) string {
		brief, _ := w.offer(n)
		return fmt.Sprintf(`{"buyer":{"id":"buyer-%d.example","tier":"standard"},"request":{"buying_mode":"brief","brief":"%s"}}`, n%buyers, brief)
	}}
}

// opa gets the facts ready made, and gives back only the rules that fired.
func (w workload) opa(server *process) *target {
	return &target{name: "stock OPA", servers: []*process{server}, path: "/v1/data/rulebook", answered: "minimum_order_value", body: func(n int) string {
		_, facts := w.offer(n)
		return fmt.Sprintf(`{"input":{"task":"get_products","buyer":{"id":"buyer-%d.example","tier":"standard"},"seller":{},`+
			`"channels":["ctv"],"topics":[],%s}}`, n%buyers, facts)
	}}
}
