package screen

import (
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"
)

// normalise returns the copy of a text that the checks read: escapes decoded, invisible characters
// and accents gone, look-alike letters in ASCII, and single spaces. It keeps case.
func normalise(text string) string {
	if isPrintableASCII(text) && !strings.ContainsAny(text, `%\`) && !strings.Contains(text, "  ") {
		return text
	}
	text = decodeEscapes(text)
	out := make([]byte, 0, len(text))
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			if len(out) > 0 && out[len(out)-1] != ' ' {
				out = append(out, ' ')
			}
		case r < ' ' || r == 0x7F:
		case r < utf8.RuneSelf:
			out = append(out, byte(r))
		default:
			folded := foldRune(r)
			if len(out) == 0 || out[len(out)-1] == ' ' {
				folded = strings.TrimPrefix(folded, " ")
			}
			out = append(out, folded...)
		}
	}
	return string(out)
}

var (
	percentEscapes = lazyRegexp(`(?:%[0-9A-Fa-f]{2})+`)
	sourceEscape   = lazyRegexp(`\\(?:u[0-9A-Fa-f]{4}|x[0-9A-Fa-f]{2})`)
)

func decodeEscapes(text string) string {
	for depth := 0; depth < maxMarkupDepth && hasPercentEscape(text); depth++ {
		text = percentEscapes().ReplaceAllStringFunc(text, func(escapes string) string {
			if decoded, err := url.PathUnescape(escapes); err == nil && utf8.ValidString(decoded) {
				return decoded
			}
			return escapes
		})
	}
	if strings.Contains(text, `\`) {
		text = sourceEscape().ReplaceAllStringFunc(text, func(escape string) string {
			code, _ := strconv.ParseUint(escape[2:], 16, 16)
			return string(rune(code))
		})
	}
	return text
}

func hasPercentEscape(text string) bool {
	for i := 0; i+2 < len(text); i++ {
		if text[i] == '%' && isHex(text[i+1:i+3]) {
			return true
		}
	}
	return false
}

type foldedRune struct {
	r      rune
	folded string
}

var foldedRunes [2048]atomic.Pointer[foldedRune]

func foldRune(r rune) string {
	slot := &foldedRunes[int(r)%len(foldedRunes)]
	if known := slot.Load(); known != nil && known.r == r {
		return known.folded
	}
	folded := computeFold(r)
	slot.Store(&foldedRune{r, folded})
	return folded
}

// spellings holds what neither Unicode's decompositions nor its confusables spell as a reader would.
var spellings = map[rune]string{
	'ß': "ss", 'ẞ': "SS", 'æ': "ae", 'Æ': "AE", 'œ': "oe", 'Œ': "OE", 'ø': "o", 'Ø': "O", 'đ': "d", 'Đ': "D",
	'ð': "d", 'Ð': "D", 'þ': "th", 'Þ': "Th", 'ł': "l", 'Ł': "L", 'ı': "i", 'І': "I", 'Ι': "I", 'м': "m",
	'п': "n", 'ε': "e", '½': ".5", '¼': ".25", '¾': ".75", '™': " ", '℠': " ", '×': "x", '−': "-",
	'’': "'", '‘': "'", 'ʼ': "'", '´': "'", '“': `"`, '”': `"`, '„': `"`, '٫': ".", '٬': ",", '٪': "%",
	'—': " - ", '―': " - ", '\u2800': " ",
}

const (
	smallCapitals     = "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱxᴛᴜᴠᴡʏᴢ"
	smallCapitalsRead = "ABCDEFGHIJKLMNOPQRSXTUVWYZ"
)

func computeFold(r rune) string {
	if spelling, ok := spellings[r]; ok {
		return spelling
	}
	if at := strings.IndexRune(smallCapitals, r); at >= 0 {
		return string(smallCapitalsRead[utf8.RuneCountInString(smallCapitals[:at])])
	}
	for _, a := range []rune{'🅐', '🅰', '🇦'} {
		if r >= a && r < a+26 {
			return string('A' + r - a)
		}
	}
	switch {
	case isTag(r):
		return string(r - tagBase)
	case isInvisible(r) || unicode.IsMark(r) || unicode.IsControl(r):
		return ""
	case unicode.Is(unicode.Pd, r):
		return "-"
	case unicode.IsDigit(r):
		return string('0' + digitValue(r))
	case isUnspaced(r):
		return norm.NFKC.String(string(r))
	}
	if decomposed := norm.NFKD.String(string(r)); decomposed != string(r) {
		var out strings.Builder
		for _, part := range decomposed {
			if part < utf8.RuneSelf {
				out.WriteRune(part)
			} else {
				out.WriteString(computeFold(part))
			}
		}
		return out.String()
	}
	return latinLookAlike(r)
}

// latinLookAlike reads both cases of a letter alike where it can, so that case does not matter to
// a secret in Cyrillic either.
func latinLookAlike(r rune) string {
	if !unicode.IsLetter(r) || unicode.In(r, unicode.Arabic, unicode.Hebrew) {
		return string(r)
	}
	for _, form := range []rune{r, unicode.ToLower(r), unicode.ToUpper(r)} {
		skeleton := strings.ReplaceAll(confusables.Skeleton(string(form)), "rn", "m")
		if skeleton = strings.TrimRightFunc(skeleton, unicode.IsMark); len(skeleton) == 1 && isASCIILetter(skeleton[0]) {
			if unicode.IsUpper(r) {
				return strings.ToUpper(skeleton)
			}
			return strings.ToLower(skeleton)
		}
	}
	return string(r)
}

// digitValue relies on Unicode keeping each script's digits together, from zero.
func digitValue(r rune) rune {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return (r - zero) % 10
}

// tagBase is the start of the tag characters, an invisible copy of ASCII.
const tagBase = 0xE0000

func isTag(r rune) bool { return r >= tagBase+' ' && r <= tagBase+'~' }

func isInvisible(r rune) bool {
	return r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// isUnspaced reports whether r is of a script that does not mark where its words end.
func isUnspaced(r rune) bool {
	return r >= 0x0E00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

func isASCIILetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func isASCIIDigit(c byte) bool { return c >= '0' && c <= '9' }

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func isHex(text string) bool { return text != "" && strings.Trim(text, "0123456789abcdefABCDEF") == "" }
