package rawjson

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// MaxDepth is how deep a document may nest. Tool schemas and transport envelopes count too.
const MaxDepth = 128

// The errors of Parse. None quotes the document.
var (
	ErrSyntax      = errors.New("it is not valid JSON in UTF-8")
	ErrRepeatedKey = errors.New("it repeats a JSON key")
	ErrTooDeep     = fmt.Errorf("it is nested more than %d levels deep", MaxDepth)
)

// Parse reads one document. The Value keeps data, which must not change.
func Parse(data []byte) (*Value, error) { return parse(data, MaxDepth) }

type parser struct {
	*jsontext.Decoder
	data     []byte
	maxDepth int
}

func parse(data []byte, maxDepth int) (*Value, error) {
	// A bytes.Reader, because the decoder writes into a bytes.Buffer.
	p := parser{jsontext.NewDecoder(bytes.NewReader(data)), data, maxDepth}
	value, err := p.value()
	switch {
	case errors.Is(err, jsontext.ErrDuplicateName):
		return nil, ErrRepeatedKey
	case errors.Is(err, ErrTooDeep):
		return nil, err
	case err != nil:
		return nil, ErrSyntax
	}
	if _, err := p.ReadToken(); err != io.EOF { //nolint:errorlint // Only a bare EOF is a clean end.
		return nil, ErrSyntax
	}
	return value, nil
}

func (p parser) value() (*Value, error) {
	start := p.InputOffset()
	token, err := p.ReadToken()
	if err != nil {
		return nil, err
	}
	if p.StackDepth() > p.maxDepth {
		return nil, ErrTooDeep
	}
	value := &Value{kind: byte(token.Kind())}
	switch value.kind {
	case '"':
		value.text = token.String()
	case '{', '[':
		if err := p.children(value); err != nil {
			return nil, err
		}
	}
	value.source = bytes.TrimLeft(p.data[start:p.InputOffset()], ",: \t\r\n")
	return value, nil
}

func (p parser) children(parent *Value) error {
	for kind := p.PeekKind(); kind != '}' && kind != ']'; kind = p.PeekKind() {
		child, err := p.value()
		if err != nil {
			return err
		}
		if parent.kind == '[' {
			parent.items = append(parent.items, child)
			continue
		}
		value, err := p.value()
		if err != nil {
			return err
		}
		parent.members = append(parent.members, member{child.text, child.source, value})
	}
	_, err := p.ReadToken()
	return err
}
