package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	connections = 16
	buyers      = 100_000
	turnLimit   = 5 * time.Minute
)

// offer is a brief that Harborlight declines three times over: on budget, price and discount.
type offer struct {
	buyer, budget, discount int
	cpm                     float64
}

// nthOffer gives each number its own offer, so that no two calls are alike.
func nthOffer(n int) offer {
	random := rand.New(rand.NewPCG(uint64(n), 1))
	return offer{buyer: n % buyers, budget: 1000 + n%23_993, discount: 13 + random.IntN(40), cpm: float64(500+random.IntN(3300)) / 100}
}

// target is a server, and the way to put an offer to it.
type target struct {
	name    string
	servers []*process
	path    string
	body    func(offer) string
	// answered is text that only the right answer holds.
	answered string
	sent     int
}

func demurTarget(name string, servers ...*process) *target {
	return &target{name: name, servers: servers, path: "/v1/decide", answered: `"status":"rejected"`, body: func(o offer) string {
		return fmt.Sprintf(`{"buyer":{"id":"buyer-%d.example","tier":"standard"},"request":{"buying_mode":"brief","brief":`+
			`"Our budget is $%d for connected TV at a $%.2f CPM, and we need a %d%% discount."}}`, o.buyer, o.budget, o.cpm, o.discount)
	}}
}

// opaTarget gets the facts ready made, and gives back only the rules that fired.
func opaTarget(server *process) *target {
	return &target{name: "stock OPA", servers: []*process{server}, path: "/v1/data/rulebook", answered: "discount_authority_cap", body: func(o offer) string {
		return fmt.Sprintf(`{"input":{"task":"get_products","buyer":{"id":"buyer-%d.example","tier":"standard"},"seller":{},`+
			`"channels":["ctv"],"topics":[],"budget":%d,"cpm":%.2f,"discount_percent":%d}}`, o.buyer, o.budget, o.cpm, o.discount)
	}}
}

// turn is the result of one burst of calls.
type turn struct {
	perSecond float64
	p50, p99  time.Duration
	// processor is the servers' processor time for one call.
	processor time.Duration
}

// load sends the target's next calls in a closed loop. Any wrong answer is an error.
func (t *target) load(calls int) (turn, error) {
	latencies := make([]time.Duration, calls)
	var next atomic.Int64
	var group errgroup.Group
	began, used := time.Now(), t.processorTime()
	for i := range connections {
		group.Go(func() error {
			address := t.servers[i%len(t.servers)].address
			connection, err := net.Dial("tcp", address)
			if err != nil {
				return err
			}
			defer connection.Close()
			_ = connection.SetDeadline(began.Add(turnLimit))
			replies := bufio.NewReader(connection)
			for n := int(next.Add(1)) - 1; n < calls; n = int(next.Add(1)) - 1 {
				body := t.body(nthOffer(t.sent + n))
				sent := time.Now()
				fmt.Fprintf(connection, "POST %s HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", t.path, address, len(body), body)
				if err := t.receive(replies); err != nil {
					return err
				}
				latencies[n] = time.Since(sent)
			}
			return nil
		})
	}
	err := group.Wait()
	elapsed := time.Since(began)
	t.sent += calls
	slices.Sort(latencies)
	return turn{
		perSecond: float64(calls) / elapsed.Seconds(), p50: latencies[calls/2], p99: latencies[calls*99/100],
		processor: (t.processorTime() - used) / time.Duration(calls),
	}, err
}

func (t *target) processorTime() (used time.Duration) {
	for _, server := range t.servers {
		used += server.processorTime()
	}
	return used
}

func (t *target) receive(replies *bufio.Reader) error {
	response, err := http.ReadResponse(replies, nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && !bytes.Contains(body, []byte(t.answered)) {
		return fmt.Errorf("%s answered %s: %s", t.name, response.Status, body)
	}
	return err
}
