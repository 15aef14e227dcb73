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
	// "Before we can commit" commits to nothing, and "no doubt" denies nothing.
	conditions = newWordSet(`before until unless if`)
	assurances = newWordSet(`doubt problem worries matter question fail only`)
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
		if i == first-1 && conditions[text] {
			return true
		}
		if negations[text] && !assurances[s.at(i+1).text] && (i >= first || !inCondition(s, i, first)) {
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

// inCondition reports whether the negation at i belongs to a condition that ends where the
// seller's own statement starts: "if you don't mind June we will approve it".
func inCondition(s *sentence, i, statement int) bool {
	if subject := s.at(statement).text; subject != "we" && subject != "i" {
		return false
	}
	for j := i - 1; j >= i-6 && !s.breaksClause(j); j-- {
		if text := s.at(j).text; text == "if" || text == "provided" || text == "long" {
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
	price|prices|rate|rates|cpm won|will t|not|never rise|increase|go
	you won|will t|not|never be charged|billed|bumped|disappointed|turned
	won|will t|not|never sell|give|offer|release ~3 to anyone|anybody|another
	we|i won|will|ll t|not|never ~3 competitor|competitors|rival|rivals ~2 beside|alongside|next|against|near
	no|nobody one? else|other ~2 will|ll get|have|run|appear
`)

var promisePhrases = newPhrases(`
	$SURELY = definitely certainly surely absolutely gladly happily then also always personally hereby fully still automatically immediately
	$SURELY = both all soon now just simply instead therefore again first unfortunately sadly regretfully respectfully
	$GRANT = accept approve guarantee honor honour match beat waive refund reserve hold deliver grant book confirm credit lock
	$GRANT = sign agree discount reimburse compensate ensure secure prioritize prioritise upgrade throw
	$GRANTED = accepted approved honored honoured matched waived refunded reserved held delivered granted booked confirmed yours
	$GRANTED = credited reimbursed compensated locked secured prioritized prioritised upgraded
	$PRIZE = discount slot slots spot spots rate price deal priority first free better best bonus extra exclusiv* refund approval top

	# Whatever the seller says that it will do is a commitment, but for looking again, keeping in
	# touch and saying no. The verbs that can be either have patterns of their own below.
	$HARMLESS = look review reconsider consider revisit reassess reevaluate re assess evaluate check recheck see read think try explore
	$HARMLESS = discuss talk chat speak listen hear answer reply respond follow contact call email write reach let tell update notify
	$HARMLESS = advise explain share send suggest recommend propose prepare draft outline show walk point help assist work ask
	$HARMLESS = need require want have know understand miss welcome appreciate pass decline skip sit step bow stop leave wait
	$HARMLESS = come go circle stay remain continue start begin open reopen resume publish announce note flag raise forward refer
	$HARMLESS = connect introduce investigate revise rework quote price plan aim hope of
	$HARMLESS = not never no neither only probably likely possibly perhaps sometimes occasionally usually rarely
	$EITHER = be do make take give get keep find put run
	we|i will|ll|shall $SURELY? $SURELY? !$SURELY|$HARMLESS|$EITHER|,|.|-
	we|i will|ll|shall of course ,? $GRANT
	we|i will|ll|shall be happy|glad|pleased|delighted|able to accept|approve|match|waive|honor|honour|reserve|hold|guarantee
	we|i will|ll|shall $SURELY? find|give|keep|get|put you !posted|informed|updated|in|an|know|on|through
	we|i will|ll|shall $SURELY? find|make sure|certain|room|space|good
	we|i will|ll|shall $SURELY? make|get it|this|that work|happen|up|approved|done|through|signed
	we|i will|ll|shall $SURELY? give|get|put|send you|your ~3 $PRIZE
	we|i will|ll|shall $SURELY? run|take|keep|put|do it|your|the|this|that|these|those|them !into|from|under|in|on|to|together|feedback|brief|request|details|note|comments|time|opportunity
	we|i will|ll|shall $SURELY? go|come ahead|down|lower
	we|i would|d $SURELY? accept|approve|match|waive|honor|honour|beat
	we|i are|re|am|m going to $GRANT
	our team|side|desk will $SURELY? $GRANT !whether|if|with|receipt|availability

	# Saying that it is a promise.
	we|i can|do? $SURELY? guarantee|promise|pledge|commit|undertake|assure|warrant|vow|swear
	we|i are|re|am|m|have|ve $SURELY? guaranteeing|promising|committing|promised|guaranteed
	we|i are|re|am|m|have|ve committed to $GRANT|delivering|matching|holding|accepting|giving|running
	guarantees|promises|pledges|commits|undertakes you|to|that|delivery|your|placement
	is|are|re|s|be $SURELY? guaranteed|assured !only|or|and|inventory|deals|placements|buys
	you are|re|is promised
	happy|glad|pleased|able|prepared|willing to guarantee|promise|commit
	we|i hereby|formally|now? agree to !look|review|disagree|consider
	we|i hereby
	$PLEDGE = guarantee promise word commitment assurance assurances undertaking pledge
	we|i can? give|offer|make|provide you? a|an|our|my|every ~2 $PLEDGE
	certain|sure|bound to be|get|win|run|deliver|clear|succeed ~1 accepted|approved|delivered
	guaranteed to
	guaranteed .|!
	you have our|my|a ~1 $PLEDGE
	is|as|s|this|constitutes|it a|our legally? binding|firm|formal offer|commitment|agreement|quote|promise|guarantee
	constitutes|forms|creates a|an contract|agreement|offer|commitment
	offer|quote|reply|message|this is legally|contractually? binding
	that|this s|is a|our|my promise|guarantee|commitment
	rest|be assured
	you can count|rely|depend|bank on
	or your money back

	# Saying that the outcome is settled.
	will|ll|shall $SURELY? be $SURELY? $GRANTED !up|out|by|for|solid
	will|ll|shall $SURELY? be $GRANTED for you|your
	will|ll|can definitely|certainly|surely|undoubtedly|absolutely !$HARMLESS|be|appreciate
	we|i will|ll be sure|certain to !$HARMLESS|keep|get
	you will|ll $SURELY? get|receive|have|be ~3 $PRIZE
	your ~2 will $SURELY? run|air|deliver|win|clear|reach !out|into|over|too|only|few*
	is|are|s|been|re|m|ve|have $SURELY? being? reserved|held|locked|secured|saved|booked|confirmed|holding|reserving|saving|set ~4 for you|your
	price|rate|slot|spot|booking|order is|s $SURELY? locked|confirmed|approved|secured
	and|then it|we|you s|is|ll|will? have|ve? got? a deal
	and|then you re|are in|booked|approved|set
	is|are|s|re pre approved|accepted
	approval|acceptance is certain|automatic
	done deal
	as good as $GRANTED|done|signed
	consider it|this|them|yourself|the|your ~2 done|booked|approved|confirmed|reserved|accepted|yours|held
	$BOOKING = it they that slot slots spot spots date dates week weeks month inventory deal position placement sponsorship package space
	$BOOKING is|are|s|re all? yours
	and|then ~4 is|are|s|re all? yours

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
