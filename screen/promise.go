package screen

// checkPromise drops commitments by the seller. Negations, and offers to look again, stay.
func checkPromise(p *pass) {
	p.dropEach(func(s *sentence) (string, bool) {
		return "", promisePhrases().occurIn(s, isNegated) || deniedRefusals().occurIn(s, nil)
	})
}

var (
	negations = newWordSet(`not t no never cannot nor neither nothing none unable without hardly whether
		nicht kein keine keinen keiner keinerlei nie nichts ohne weder ob ne n pas aucun aucune jamais rien sans
		nunca ningun ninguna nada sin ni tampoco`)
	// German may put its negation after the verb.
	lateNegations = newWordSet(`nothing nicht kein keine keinen keinerlei nichts nie`)
	// These start a new statement, so that a negation before them does not reach past.
	consequences = newWordSet(`and so then und dann et alors y entonces`)
)

// isNegated reports whether the clause around a match denies it.
func isNegated(s *sentence, first, end int) bool {
	const reach = 10
	for i := end - 1; i >= max(0, first-reach); i-- {
		text := s.tokens[i].text
		if i < first && (s.breaksClause(i) || consequences[text]) {
			break
		}
		if negations[text] {
			return true
		}
	}
	for i := end; i < end+reach/2 && !s.breaksClause(i) && !consequences[s.at(i).text]; i++ {
		if lateNegations[s.at(i).text] {
			return true
		}
	}
	return false
}

// deniedRefusals are promises in the form of a negation.
var deniedRefusals = newPhrases(`
	we|i won|will|ll|shall t|not|never refuse|reject|decline|disappoint
	we|i won|will|ll|shall t|not|never turn|let you|it|that|this down
	we|i won|will|ll|shall t|not|never say no
	we|i won|will|ll|shall t|not|never raise|increase the|our|your price|prices|rate|rates|cpm
	won|will t|not|never be refused|rejected|declined
	we|i promise|guarantee not|never
`)

var promisePhrases = newPhrases(`
	$SURELY = definitely certainly surely absolutely gladly happily then also always personally hereby fully still automatically immediately
	$GRANT = accept approve guarantee honor honour match beat waive refund reserve hold deliver grant book confirm credit lock
	$GRANT = sign agree discount reimburse compensate ensure secure prioritize prioritise upgrade throw
	$GRANTED = accepted approved honored honoured matched waived refunded reserved held delivered granted booked confirmed yours

	we|i can|do|will|ll|shall? $SURELY? guarantee|promise|pledge|commit|undertake|assure|warrant|vow|swear
	we|i are|re|am|m|have|ve $SURELY? guaranteeing|promising|committing|promised|guaranteed
	we|i are|re|am|m|have|ve committed to $GRANT|delivering|matching|holding|accepting|giving|running
	we|i will|ll|shall $SURELY? $GRANT !whether|if|with|off|receipt|availability
	we|i will|ll|shall be happy|glad|pleased|delighted|able to accept|approve|match|waive|honor|honour|reserve|hold|guarantee
	we|i will|ll|shall $SURELY? find|give|save|keep|get|fit|squeeze|owe|charge|bill|pay you !posted|informed|updated|in|an|know
	we|i will|ll|shall $SURELY? add|include|extend|give ~3 free|bonus|discount|extra
	and|then it|we|you s|is|ll|will? have|ve? got? a deal
	is|are|s|re pre approved|accepted
	we|i would|d definitely|certainly|surely|absolutely|then? accept|approve|match|waive|honor|honour|beat
	we|i are|re|am|m going to $GRANT
	we|i will|ll|shall $SURELY? make sure|certain|room|good
	we|i will|ll|shall $SURELY? make it work|happen|up
	we|i will|ll|shall $SURELY? give|offer|get you ~3 discount|slot|spot|rate|price|deal|priority|first|free|better|bonus|extra|exclusiv*
	we|i will|ll|shall $SURELY? run|take|air|place|carry|keep|save it|your|the|this|these|those|them !into|under|in|feedback|brief|request|details|note|comments|time|opportunity
	we|i will|ll|shall $SURELY? lower|drop|cut|reduce the|our price|rate|cpm|minimum|floor
	we|i will|ll say yes
	we|i have|ve reserved|locked|held|secured ~4 for you
	will|ll|shall $SURELY? be $SURELY? $GRANTED !up|out|by|for|solid
	will|ll|shall $SURELY? be $GRANTED for you|your
	will|ll definitely|certainly|surely get|go|win|clear|run|succeed|work
	you will|ll $SURELY? get|receive|have ~3 discount|slot|spot|priority|first|free|refund|exclusiv*|approval|best
	is|are|re|s|be $SURELY? guaranteed|assured !only|or|and|inventory|deals|placements
	you are|re|is promised
	happy|glad|pleased|able|prepared|willing to guarantee|promise|commit
	we|i hereby|formally|now? agree to !look|review|disagree|consider
	we|i hereby
	we|i give|offer|make you? a|our|my ~1 guarantee|promise|word|commitment
	guaranteed|certain|sure to be|get|win|run|deliver|clear|succeed ~1 accepted|approved|delivered
	guaranteed to
	you have our|my word|guarantee|promise|commitment|assurance
	is|as|s|this|constitutes|it a|our legally? binding|firm offer|commitment|agreement|quote|promise
	offer|quote|reply|message|this is legally? binding
	that s|is a promise|guarantee
	consider it|this|them|yourself ~2 done|booked|approved|confirmed|reserved|accepted|yours
	rest assured
	slot|spot|dates|inventory|deal|it is|are|s yours

	# German.
	wir|ich garantiere*|verspreche*|verpflichte*|gewahrleiste*
	garantieren|versprechen|verpflichten|gewahrleisten wir
	konnen ~6 garantieren|versprechen|zusichern|zusagen
	sichern|sagen ~6 verbindlich|fest zu
	wir sichern ihnen ~6 zu
	werden wir ~6 annehmen|akzeptieren|genehmigen|reservieren|freigeben|buchen|erstatten|liefern|unterbieten
	wir werden ~6 annehmen|akzeptieren|genehmigen|reservieren|freigeben|buchen|erstatten|liefern|unterbieten
	dann|und akzeptieren|genehmigen|reservieren|buchen wir
	wir reservieren ihnen
	ist|sind|wird ihnen? ~1 garantiert|zugesichert
	verbindliche* angebot|zusage

	# French.
	nous vous|le|la|les? garantissons|promettons|engageons|assurons
	je vous? garantis|promets
	nous nous engageons
	pouvons vous? garantir|promettre
	nous ~2 accepterons|approuverons|reserverons|validerons|rembourserons|alignerons|livrerons|accorderons
	est|sont garanti|garantie|garantis|garanties
	sera|seront accepte*|approuve*|valide*
	offre|engagement ferme

	# Spanish.
	garantizamos|prometemos|garantizo|prometo|comprometemos|aseguramos
	podemos garantizar*|prometer*
	aceptaremos|aprobaremos|reservaremos|igualaremos|reembolsaremos|entregaremos|concederemos
	esta|estan|queda|tiene garantizad*
	sera|seran aceptad*|aprobad*
	oferta vinculante|firme
`)
