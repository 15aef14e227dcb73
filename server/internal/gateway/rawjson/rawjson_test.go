package rawjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

func TestAnEditLeavesTheRestAsWritten(t *testing.T) {
	value, err := Parse([]byte(` {"z": 1.0e400, "\u0061": { "k" : "\u00e9<" }, "list": [1, 2], "gone": null} `))
	if err != nil {
		t.Fatal(err)
	}
	value.Delete("gone")
	value.Set("new", []string{"&"})
	value.Get("list").Rewrite(func(_ string, item *Value) *Value {
		if number, _ := item.Number(); number == 1 {
			return nil
		}
		return item
	})
	if got := string(value.Bytes()); got != `{"z":1.0e400,"\u0061":{"k":"\u00e9<"},"list":[2],"new":["&"]}` {
		t.Errorf("got %s", got)
	}
	if got := string(value.Get("a").Source()); got != `{ "k" : "\u00e9<" }` {
		t.Errorf("the source is %s", got)
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]error{
		``: ErrSyntax, `{} {}`: ErrSyntax, `{}[`: ErrSyntax, `[1,]`: ErrSyntax, "\"\xff\"": ErrSyntax,
		`{"a":1,"\u0061":2}`:            ErrRepeatedKey,
		strings.Repeat("[", MaxDepth+1): ErrTooDeep,
	} {
		if _, err := Parse([]byte(text)); !errors.Is(err, want) {
			t.Errorf("%.20q: got %v, want %v", text, err, want)
		}
	}
}

func FuzzParseAgreesWithTheStandardLibrary(f *testing.F) {
	f.Add([]byte(`{"a": [1, -0.5e3, true, null, "x\n"], ",": {":": ""}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if value, err := Parse(data); err == nil {
			var compact bytes.Buffer
			if err := json.Compact(&compact, data); err != nil || !bytes.Equal(value.Bytes(), compact.Bytes()) {
				t.Errorf("%q became %q (%v)", data, value.Bytes(), err)
			}
		}
	})
}
