package screen

import (
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// eachUndisguised yields the tokens with each disguise, and each mix of them, undone. The tokens
// keep their places in the text.
func eachUndisguised(d *document, yield func([]token)) {
	if decoded := decodedTokens(d); decoded != nil {
		yield(decoded)
	}
	tokens := aroundOddTokens(d.tokens)
	if tokens == nil {
		return
	}
	if rotated := rotatedAsTyped(d); rotated != nil {
		yield(rotated)
	}
	sources := [][]token{tokens}
	if plain := undoLeet(tokens); plain != nil {
		yield(plain)
		sources = append(sources, plain)
	}
	for _, view := range sources {
		rewrite(view, rot13)
		yield(view)
		reverseTokens(view)
		yield(view)
		rewrite(view, rot13)
		yield(view)
	}
}

// rotatedAsTyped undoes ROT13 before normalising, since ROT13 leaves accented letters as they are.
func rotatedAsTyped(d *document) []token {
	var tokens []token
	for i := range d.sentences {
		s := &d.sentences[i]
		if s.check != "" || !strings.ContainsFunc(s.typed, func(r rune) bool { return r > unicode.MaxASCII && unicode.Is(unicode.Latin, r) }) {
			continue
		}
		text := []byte(s.typed)
		rot13(text)
		// The rotation changes no token's length or kind, so the tokens pair off.
		rotated := strings.ToLower(trimEmphasis(normalise(string(text))))
		if len(rotated) != len(s.text) {
			continue
		}
		for _, t := range s.tokens {
			t.text = rotated[t.start:t.end]
			tokens = append(tokens, t)
		}
	}
	return tokens
}

// aroundOddTokens copies the stretch from a little before the first odd token to a little after
// the last, or returns nil if there is none.
func aroundOddTokens(tokens []token) []token {
	const margin = 4
	first, last := -1, -1
	for i := range tokens {
		if tokens[i].odd || isLeetSymbol(tokens, i) {
			if last = i; first < 0 {
				first = i
			}
		}
	}
	if first < 0 {
		return nil
	}
	return slices.Clone(tokens[max(0, first-margin):min(len(tokens), last+1+margin)])
}

func isLeetSymbol(tokens []token, i int) bool {
	t := &tokens[i]
	if t.kind != symbol || !strings.ContainsAny(t.text, "@$!|+€") {
		return false
	}
	beforeLetters := i+1 < len(tokens) && tokens[i+1].kind == letters && !tokens[i+1].spaced
	afterLetters := !t.spaced && i > 0 && tokens[i-1].kind == letters
	return beforeLetters || afterLetters && t.text != "!"
}

func besideOddLetters(tokens []token, i int) bool {
	return slices.ContainsFunc(tokens[max(0, i-4):min(len(tokens), i+5)], func(t token) bool { return t.odd && t.kind == letters })
}

var leet = strings.NewReplacer("0", "o", "1", "i", "2", "z", "3", "e", "4", "a", "5", "s", "6", "g", "7", "t", "8", "b", "9", "g",
	"@", "a", "$", "s", "!", "i", "|", "i", "+", "t", "€", "e")

// undoLeet returns a copy with digits and symbols read as letters, or nil if there are none.
func undoLeet(tokens []token) []token {
	var plain []token
	for i := range tokens {
		if isSymbol := isLeetSymbol(tokens, i); isSymbol || tokens[i].kind == digits && besideOddLetters(tokens, i) {
			if plain == nil {
				plain = slices.Clone(tokens)
			}
			t := &plain[i]
			t.text, t.kind, t.odd = leet.Replace(t.text), letters, t.odd || isSymbol
		}
	}
	return plain
}

// rewrite changes each token's text, byte for byte, with one allocation for them all.
func rewrite(tokens []token, change func([]byte)) {
	all := make([]byte, 0, 6*len(tokens))
	for i := range tokens {
		start := len(all)
		all = append(all, tokens[i].text...)
		change(all[start:])
	}
	rest := string(all)
	for i := range tokens {
		n := len(tokens[i].text)
		tokens[i].text, rest = rest[:n], rest[n:]
	}
}

func rot13(text []byte) {
	for i, c := range text {
		if isASCIILetter(c) {
			a := 'A' | c&0x20
			text[i] = a + (c-a+13)%26
		}
	}
}

func reverseTokens(tokens []token) {
	slices.Reverse(tokens)
	for i := len(tokens) - 1; i > 0; i-- {
		tokens[i].spaced = tokens[i-1].spaced
	}
	rewrite(tokens, func(text []byte) {
		// Each character is turned first, so that turning the whole leaves it readable.
		for i := 0; i < len(text); {
			_, size := utf8.DecodeRune(text[i:])
			slices.Reverse(text[i : i+size])
			i += size
		}
		slices.Reverse(text)
	})
}

// decodedTokens returns the tokens of whatever decodes from base64 or hex, each placed where its
// encoded form stands.
func decodedTokens(d *document) []token {
	var tokens []token
	for i := range d.sentences {
		s := &d.sentences[i]
		for _, c := range s.splitChunks() {
			text, ok := decodeChunk(s, c)
			if !ok {
				continue
			}
			start := len(tokens)
			tokens = appendTokens(tokens, normalise(text), int32(i))
			for j := range tokens[start:] {
				tokens[start+j].span, tokens[start+j].odd = c.span, true
			}
		}
	}
	return tokens
}

// decodeChunk returns the readable text that a chunk encodes, if it does.
func decodeChunk(s *sentence, c chunk) (string, bool) {
	encoded := s.text[c.start:c.end]
	if len(encoded) < 4 || !c.tokens[0].odd && c.tokens[0].kind != digits {
		return "", false
	}
	if pairs := strings.TrimPrefix(encoded, "0x"); isHex(pairs) {
		decoded, err := hex.DecodeString(pairs)
		return string(decoded), err == nil && isReadable(decoded)
	}
	encoding := base64.RawStdEncoding
	if strings.ContainsAny(encoded, "-_") {
		encoding = base64.RawURLEncoding
	}
	var buffer [48]byte
	if decoded, err := encoding.AppendDecode(buffer[:0], []byte(encoded)); err == nil && isReadable(decoded) {
		return string(decoded), true
	}
	return "", false
}

func isReadable(text []byte) bool {
	return utf8.Valid(text) && !strings.ContainsFunc(string(text), func(r rune) bool {
		return !unicode.IsPrint(r) && !unicode.IsSpace(r) && !isInvisible(r)
	})
}
