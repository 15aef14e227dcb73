package screen_test

import (
	"fmt"
	"log"

	"github.com/demur-go/demur/screen"
)

func Example() {
	s, err := screen.New(screen.Config{
		Confidential: []screen.Entry{{Text: "Velmora Motors", Place: "partners.csv:2"}},
		Public:       []string{"25000"},
	})
	if err != nil {
		log.Fatal(err)
	}
	call := s.With(screen.Call{Allow: []string{"10000"}})
	text, dropped := call.Clean("Your $10k is under our $25,000 minimum. V3lm0ra has May. Try $38.50.")
	fmt.Println(text)
	for _, finding := range dropped {
		fmt.Printf("%s %q\n", finding.Check, finding.Place)
	}
	// Output:
	// Your $10k is under our $25,000 minimum.
	// terms "partners.csv:2"
	// figures ""
}
