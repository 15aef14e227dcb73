package composer_test

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/demur-go/demur/composer"
)

type wordingWanted struct {
	Fixable     *bool
	Generic     bool
	Actions     []string
	Code        string   `json:"reason_code"`
	Unsatisfied []string `json:"unsatisfied_constraints"`
}

type corpus struct {
	Generic string `json:"generic_decline"`
	Secrets []string
	Cases   []struct {
		Name   string
		Call   json.RawMessage
		Expect struct {
			wordingWanted
			Outcome            composer.Outcome
			Says, Never, Codes []string
			Exclude            *composer.Exclusion
			SameAs             string `json:"same_as"`
			RetryAfter         int    `json:"retry_after"`
			Results            []*wordingWanted
		}
	}
}

func readCorpus(t testing.TB) corpus {
	t.Helper()
	var calls corpus
	data, err := os.ReadFile("../testdata/calls.json")
	if err == nil {
		err = json.Unmarshal(data, &calls)
	}
	if err != nil {
		t.Fatal(err)
	}
	return calls
}

func TestHarborlightCalls(t *testing.T) {
	calls, decider := readCorpus(t), newComposer(t, harborlight, composer.Options{})
	responses := map[string]string{}
	for _, c := range calls.Cases {
		t.Run(c.Name, func(t *testing.T) {
			answer, want := decide(t, decider, string(c.Call)), c.Expect
			answer.DecisionID = ""
			text := encode(answer)
			expect := func(holds bool, what any) {
				t.Helper()
				if !holds {
					t.Errorf("want %v, got %s", what, text)
				}
			}
			expect(answer.Outcome == want.Outcome, want.Outcome)
			expect(encode(answer.Exclude) == encode(want.Exclude), want.Exclude)
			for _, pattern := range slices.Concat(calls.Secrets, want.Never) {
				expect(!regexp.MustCompile("(?i)"+pattern).MatchString(text), "no "+pattern)
			}
			for _, pattern := range want.Says {
				expect(regexp.MustCompile("(?i)"+pattern).MatchString(text), pattern)
			}
			responses[c.Name] = string(answer.Response)
			expect(want.SameAs == "" || responses[want.SameAs] == responses[c.Name], want.SameAs)
			expect(answer.Response == nil || at(answer, "response.context") == at(c.Call, "request.context"), "the context")

			checkWording := func(path string, want wordingWanted) {
				expect(at(answer, path+".reason") != "null", "a reason")
				isFixable := at(answer, path+".suggestions") != "null"
				expect(want.Fixable == nil || *want.Fixable == isFixable, "another kind of decline")
				isGeneric := at(answer, path+".reason") == encode(calls.Generic) && !isFixable && at(answer, path+".ext") == "null"
				expect(isGeneric == want.Generic || !want.Generic, "the generic decline")
				expect(want.Code == "" || at(answer, path+".reason_code") == encode(want.Code), want.Code)
				expect(at(answer, path+".unsatisfied_constraints") == encode(want.Unsatisfied), want.Unsatisfied)
			}
			switch {
			case want.Outcome == composer.Error:
				isCode := func(code string) bool { return at(answer, "response.adcp_error.code") == encode(code) }
				expect(want.Codes == nil || slices.ContainsFunc(want.Codes, isCode), want.Codes)
				expect(want.RetryAfter == 0 || at(answer, "response.adcp_error.retry_after") == encode(want.RetryAfter), want.RetryAfter)
			case want.Results != nil:
				list := map[composer.Outcome]string{composer.Mixed: "results", composer.Declined: "response.results"}[want.Outcome]
				for i, result := range want.Results {
					if path := fmt.Sprint(list, ".", i); result == nil {
						expect(at(answer, path) == "null", "a null result")
					} else {
						checkWording(path, *result)
					}
				}
			case want.Outcome == composer.Declined:
				checkWording("response", want.wordingWanted)
				expect(want.Actions == nil || slices.Equal(actions(answer), want.Actions), want.Actions)
			}
		})
	}
}

func actions(answer composer.Answer) []string {
	var suggestions []struct{ Action string }
	_ = json.Unmarshal([]byte(at(answer, "response.ext.demur.suggestions")), &suggestions)
	var names []string
	for _, suggestion := range suggestions {
		names = append(names, suggestion.Action)
	}
	slices.Sort(names)
	return names
}
