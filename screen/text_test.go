package screen

import (
	"encoding/json"
	"testing"
)

func TestCut(t *testing.T) {
	text, _ := mustNew(t, Config{}).Clean("Désolé. Ask Dr. Lee. Bye.")
	for limit, want := range map[int]string{-1: "", 6: "", 7: "Désolé.", 19: "Désolé.", 20: "Désolé. Ask Dr. Lee.", 25: text.String()} {
		if got := text.Cut(limit).String(); got != want {
			t.Errorf("Cut(%d) = %q, want %q", limit, got, want)
		}
	}
}

func TestOnlyScreenedTextIsWritten(t *testing.T) {
	if _, err := json.Marshal(Text{}); err == nil {
		t.Error("the zero Text was written")
	}
	text, _ := mustNew(t, Config{}).Clean("No.")
	if data, err := json.Marshal(text); err != nil || string(data) != `"No."` {
		t.Errorf("got %s, %v", data, err)
	}
}

func TestDroppingKeepsLinesApart(t *testing.T) {
	text, _ := harborlight(t).Clean("Ask Norvantis. Hello. Ask Norvantis.\n\nOne.  Two.\n- Norvantis\n- Three")
	if want := "Hello.\n\nOne.  Two.\n- Three"; text.String() != want {
		t.Errorf("got %q, want %q", text, want)
	}
}
