package screen

import "strings"

// role is what the words around a number say that it is.
type role uint8

const (
	// bare: they do not say.
	bare role = iota
	money
	percentage
	volume
	// measure: a date, time, duration, age, size or version.
	measure
	// compound: several numbers in a fixed form, such as 2027-04-12 or 300x250.
	compound
	// count: a number of things, or a label such as "episode 38".
	count
)

func (r role) isFigure() bool { return r == money || r == percentage || r == volume }

var (
	currencies = newWordSet(`$ € £ ¥ ₹ ₩ ₽ ₺ ₪ ₱ ฿ 円 元 usd eur gbp chf cad aud nzd jpy cny inr brl mxn sek nok dkk pln czk sgd hkd zar aed krw
		dollar dollars buck bucks euro euros pound pounds quid sterling yen yuan rupee rupees franc francs peso pesos krona kronor kroner kr
		pfund franken kronen livre livres dolar dolares libra libras francos reais zloty`)
	centWords      = newWordSet(`cent cents ct ¢ pence centime centimes centimo centimos centavo centavos rappen`)
	pictureFormats = newWordSet(`2K 4K 4k 8K`)
	filmGauges     = newWordSet(`16mm 35mm 70mm`)
	videoHeights   = newWordSet(`240 360 480 540 576 720 1080 1440 2160 4320`)
	perMille       = newWordSet(`cpm cpms ecpm vcpm tkp cpc cpa cpv cpcv`)
	perWords       = newWordSet(`per pro je par por pour /`)
	percentWords   = newWordSet(`% ‰ percent pct percentage bps basis pp prozent prozentpunkte prozentpunkten pourcent porciento 割`)
	volumeWords    = newWordSet(`impression impressions imps views viewers clicks downloads listens listeners plays streams users uniques
		households homes visitors visits subscribers opens sends completions installs conversions avails grps readers shoppers people
		impressionen kontakte kontakten aufrufe abrufe klicks nutzer zuschauer horer haushalte
		vues clics ecoutes telechargements utilisateurs foyers auditeurs impresiones visualizaciones descargas usuarios hogares oyentes`)

	monthNames = `january february march april may june july august september october november december
		jan feb mar apr jun jul aug sep sept oct nov dec januar februar marz mai juni juli oktober dezember
		janvier fevrier mars avril juin juillet aout septembre octobre novembre decembre
		enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre `
	months       = newWordSet(monthNames)
	measureUnits = newWordSet(monthNames + `ms s sec secs second seconds min mins minute minutes h hr hrs hour hours d day days night nights
		wk wks week weeks month months quarter quarters yr yrs year years am pm o st nd rd th
		mm degree degrees px pixel pixels p fps kb mb gb kbps mbps hz khz db lufs lkfs dpi bit inch inches cm km mile miles ft feet characters words
		sekunde sekunden minuten stunde stunden uhr tag tage tagen werktage werktagen woche wochen monat monate monaten jahr jahre jahren jahrige jahrigen
		seconde secondes heure heures jour jours semaine semaines mois an ans er e eme
		segundo segundos minuto minutos hora horas dia dias semana semanas mes meses ano anos 秒 分 時 日 週 月 年 歳`)
	// unitLeads may stand between a number and its unit: "10 business days", "12 de marzo".
	unitLeads = newWordSet(`- . de d of more business working calendar full extra additional consecutive whole
		monthly daily weekly unique total available million ad video audio display ctv sports podcast us canadian australian`)
	measureLeads = newWordSet(monthNames + `version v vast vpaid mraid omid openrtb rtb adcp cp tcf html tls http ios android wcag mpeg iso
		age aged ages rated adults women men h q fy week kw semaine semana`)
	dateLeads = newWordSet(`am vom bis ab zum dem den seit`)
	labels    = newWordSet(`episode episodes season series chapter part page section article clause step option item line phase round
		channel route formula top tier level net no number # refinement package proposal alternative position
		folge staffel punkt saison episodio temporada`)
	rangeLinks = newWordSet(`- to and or , through & ~ bis und oder a et ou y o al au`)
)

// readRole works out from its neighbours what a number is.
func (s *sentence) readRole(n *number) {
	before, after := s.at(n.first-1), s.at(n.end)
	unit := n.end
	if after.text == "+" || after.text == "-" {
		unit++
	}
	direct, following := s.at(unit).text, s.at(unit+1).text
	for unit < n.end+3 && unitLeads[s.at(unit).text] && (s.at(unit).spaced || s.at(unit).kind == symbol) {
		unit++
	}
	far := s.at(unit).text
	rest := s.text[s.at(n.end-1).end:]
	switch {
	case n.doubtful && (perWords[before.text] || before.text == "a" && currencies[s.at(n.first-2).text]):
		n.role = count // the "thousand" of "per thousand"
	case currencies[before.text] && (!n.doubtful || before.kind != letters) && s.at(n.first-2).kind != digits,
		currencies[direct], currencies[far], strings.HasPrefix(rest, "ドル"), strings.HasPrefix(rest, "ユーロ"):
		n.role = money
	case n.role == compound:
	case percentWords[direct], perWords[direct] && (following == "cent" || following == "ciento"), strings.HasPrefix(rest, "パーセント"):
		n.role = percentage
	case centWords[direct], direct == "p" && !after.spaced && following != "." && !videoHeights[s.at(n.first).text]:
		n.role, n.value = money, n.value/100
	case perMille[direct] && !n.doubtful && !isYear(s.at(n.first).text) && s.at(n.first).spaced,
		(perWords[direct] || direct == "a") && numberWords[following] == 1000 && !n.doubtful:
		n.role = money
	case (volumeWords[direct] || volumeWords[far]) && (n.value >= 100 || n.scale > 0) && !s.isYear(*n) && !s.isResolution(*n):
		n.role = volume
	case s.isResolution(*n), s.isYear(*n), n.scale == 0 && s.isMeasure(*n, direct, far):
		n.role = measure
	case labels[before.text], !s.at(n.first).spaced && before.kind == letters, s.isThing(after), after.text == "-" && s.isThing(s.at(n.end+1)):
		n.role = count
	}
}

func (s *sentence) isYear(n number) bool {
	return n.end == n.first+1 && isYear(s.at(n.first).text) || n.spelled && n.other > 2000
}

func (s *sentence) isResolution(n number) bool {
	text := s.text[s.at(n.first).start:s.at(n.end-1).end]
	return pictureFormats[text] && !currencies[s.at(n.first-1).text] && !volumeWords[s.at(n.end).text] && !priceWords[s.at(n.end).text]
}

func (s *sentence) isMeasure(n number, direct, far string) bool {
	lead := s.at(n.first - 1)
	if lead.text == "." || lead.text == "-" {
		lead = s.at(n.first - 2)
	}
	isTime := (direct == "a" || direct == "p") && s.at(n.end+1).text == "." && s.at(n.end+2).text == "m"
	if months[direct] || months[far] || months[lead.text] {
		return n.value <= 31 && n.value == float64(int(n.value))
	}
	// The short units are also words of their own, and count only when they touch the number.
	short := len(direct) == 1 && s.at(n.end).spaced && direct != "h" && direct != "s" && direct != "o" || direct == "an" && n.value > 1
	return isTime || !short && (measureUnits[direct] || measureUnits[far]) || measureLeads[lead.text] && n.value < 1000
}

// notThings follow a price or a share without being what it counts.
var notThings = newWordSet(`net gross flat minimum maximum min max floor short higher lower points point pts times x discount
	works work clears clear gets get instead today exactly apiece each plus range mark level bid price rate offer budget ish
	netto brutto minimo maximo neto`)

func (s *sentence) isThing(t *token) bool {
	return t.kind == letters && !t.word.grammar && !notThings[t.text] || t.kind == ideograph && !strings.ContainsAny(t.text, "でをにがはか")
}

// shareRoles lets a range or a list share one unit: "$35-40", "15 or 30 seconds".
func (s *sentence) shareRoles(numbers []number) {
	for i := len(numbers) - 2; i >= 0; i-- {
		if n, next := &numbers[i], numbers[i+1]; n.role == bare && next.role != compound && s.linked(*n, next) && !s.isYear(next) {
			if n.role = next.role; n.scale == 0 && next.scale > 0 {
				n.other = n.value * next.scale
			}
		}
	}
	for i := 1; i < len(numbers); i++ {
		if n, last := &numbers[i], numbers[i-1]; n.role == bare && last.role != compound && !s.isYear(last) && s.linked(last, *n) {
			n.role = last.role
		}
	}
}

func (s *sentence) linked(a, b number) bool {
	for i := a.end; i < b.first; i++ {
		if !rangeLinks[s.tokens[i].text] {
			return false
		}
	}
	return b.first > a.end && b.first-a.end <= 3
}
