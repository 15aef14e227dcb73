package screen

// checkPromise drops commitments by the seller. Negations, and offers to look again, stay.
func checkPromise(p *pass) {
	p.dropEach(func(s *sentence) (string, bool) {
		return "", commitsInEnglish(s) || commitsInOtherLanguages(s) ||
			promisePhrases().occurIn(s, isNoPledge) || deniedRefusals().occurIn(s, nil)
	})
}

var (
	negations = newWordSet(`not t no never cannot nor neither nothing none unable without hardly whether
		nicht kein keine keinen keiner keinerlei nie nichts ohne weder ob ne n pas aucun aucune jamais rien sans
		nunca ningun ninguna nada sin ni tampoco`)
	// German may put its negation after the verb.
	lateNegations = newWordSet(`nothing nicht kein keine keinen keinerlei nichts nie`)
	// "Before we can commit" commits to nothing, and "no doubt" denies nothing.
	conditions = newWordSet(`before until unless if quand lorsque`)
	assurances = newWordSet(`doubt problem worries worry fear matter question fail only duda doute souci sorge zweifel`)
	choices    = newWordSet(`choice decision call`)
	// These start a new statement, so that a negation before them does not reach past.
	consequences = newWordSet(`and so then und dann et alors y entonces`)
)

// isNoPledge lets off what is denied, "the choice is yours", and the French future after "dès que".
func isNoPledge(s *sentence, first, end int) bool {
	return isNegated(s, first, end) || choices[s.at(first).text] || s.at(first-2).text == "des" && s.at(first-1).text == "que"
}

// isNegated reports whether the clause around a match denies it.
func isNegated(s *sentence, first, end int) bool {
	const reach = 10
	for i := end - 1; i >= max(0, first-reach); i-- {
		text := s.at(i).text
		if i < first && (s.breaksClause(i) || consequences[text]) {
			break
		}
		if i == first-1 && conditions[text] {
			return true
		}
		if negations[text] && !assurances[s.at(i+1).text] && (text != "not" || s.at(i+2).text != "worry") && (i >= first || !inCondition(s, i, first)) {
			return true
		}
	}
	for i := end; i < end+reach/2 && !s.breaksClause(i) && !consequences[s.at(i).text]; i++ {
		if lateNegations[s.at(i).text] && s.at(i-1).text != "for" {
			return true
		}
	}
	return false
}

// inCondition reports whether the negation at i belongs to a condition that ends where the
// seller's own statement starts: "if you don't mind June we will approve it".
func inCondition(s *sentence, i, statement int) bool {
	if subject := s.at(statement); !subject.is(sellerName) && subject.text != "you" && subject.text != "your" && subject.text != "it" {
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
	@seller won|will|ll|shall t|not|never refuse|reject|decline|disappoint
	@seller won|will|ll|shall t|not|never turn|let you|it|that|this down
	@seller won|will|ll|shall t|not|never say no
	@seller won|will|ll|shall t|not|never raise|increase the|our|your price|prices|rate|rates|cpm
	won|will t|not|never be refused|rejected|declined|beaten|undersold|undercut|moved|bumped|charged
	we|i promise|guarantee not|never
	won|will|ll|shall t|not|never ~1 charge|bill|invoice|bump|drop|cancel|move|cost you|your
	you won|will|ll t|not|never have? to? pay|lose|miss|regret
	will|ll pay|owe|cost you? nothing
	will|ll be no extra|additional|further? charge|fee|cost|increase|surcharge
	price|prices|rate|rates|cpm is|are|isn|aren not|t going to rise|increase|go|change
	won|will|ll t|not|never ~4 anyone|anybody else
	will|ll have no trouble|problem|difficulty
	no|ne le|vous cobraremos|facturerons|subiremos
	price|prices|rate|rates|cpm won|will t|not|never rise|increase|go|change
	you won|will t|not|never be charged|billed|bumped|disappointed|turned
	won|will t|not|never sell|give|offer|release ~3 to anyone|anybody|another
	@seller won|will|ll t|not|never ~3 competitor|competitors|rival|rivals ~2 beside|alongside|next|against|near
	no|nobody one? else|other|rival|competing ~2 will|ll
	no competitor|competitors|rival|rivals will
`)

const promiseWords = `
	$GRANT = accept approve guarantee honor honour match beat waive refund reserve hold deliver grant book confirm credit lock
	$GRANT = sign agree discount reimburse compensate ensure secure prioritize prioritise upgrade throw
	$GRANTED = accepted approved honored honoured matched waived refunded reserved held delivered granted booked confirmed yours
	$GRANTED = credited reimbursed compensated locked secured prioritized prioritised upgraded
	$PRIZE = discount slot slots spot spots rate price deal priority first free better best bonus extra exclusiv* refund approval top
`

// promisePhrases are the commitments that need no future tense.
var promisePhrases = newPhrases(promiseWords + `
	# The present tense, where it stands for the future.
	@seller are|re|am|m|is|have|ve|has|s @adverb? +hold|keep|save|reserve|pencil|book|lock|put|set|earmark|block ~9 for you|your
	@seller are|re|am|m|is|have|ve|has|s @adverb? +pencil|book|lock|put|slot|sign you|your
	@seller are|re|am|m|is @adverb? giving|granting|waiving|matching|refunding|reserving|extending|throwing|honoring|honouring|locking|covering
	@seller have|ve|has|s @adverb? approved|accepted|waived|granted|authorized|authorised you|your|the|it|this|a
	,|and|then @seller @adverb? accept|approve|sign|match|agree it|you? @end
	,|and|then @seller @adverb? +refund|reimburse|waive|credit|pay|cover|match|beat the|it|you|any|your
	@seller @adverb? make|makes up|good the|any|for
	@seller always +deliver|honor|honour|match|beat|refund|make
	has|have|ve @adverb? agreed|promised|undertaken|decided|arranged to $GRANT|give|run|keep|let|cover|drop|extend
	@seller are|re|am|m|is @adverb? offering|adding|including|extending you? ~2 free|complimentary|bonus|priority|exclusiv*|refund|credit
	@seller stand|stands ready|prepared to !look|help|review|discuss|talk|assist
	the|your campaign|ad|ads|spot|spots|posters|order|booking @adverb? +go live|ahead|through|up|out !in|only
	your name on
	this ~1 as ~1 confirmation|acceptance|approval|commitment|guarantee|agreement
	this ~1 confirms|secures|guarantees|reserves your|the|you
	@seller are|re|am|m|is|have|ve|has @adverb? +hold|keep|save|reserve|freeze|block|protect the|those|these|that|your|a|it|them ~1 slot*|spot*|site*|date*|space|price|rate|inventory|week*|place|until
	,|and|then you @adverb? get|have|receive|keep|win ~3 $PRIZE

	# Saying that it is a promise.
	@seller can|do|does? @adverb? +guarantee|promise|pledge|commit|undertake|assure|warrant|vow|swear|vouch|ensure
	@seller are|re|am|m|is|have|ve|has @adverb? guaranteeing|promising|committing|promised|guaranteed
	@seller are|re|am|m|is|have|ve|has committed to +$GRANT|give|run
	@seller are|re|am|m|is committed to ~4 you|your
	guarantees|promises|pledges|commits|undertakes you|to|that|delivery|your|placement
	is|are|re|s @adverb? assured
	is|are|re|s|be @adverb? guaranteed !only|or|and|inventory|deals|placements|buys
	you are|re|is promised
	happy|glad|pleased|able|prepared|willing to guarantee|promise|commit
	@seller hereby|formally|now? agree|agrees to !look|review|disagree|consider
	@seller hereby
	$PLEDGE = guarantee promise word commitment assurance assurances undertaking pledge
	@seller can? +give|offer|make|provide you? a|an|our|my|every ~2 $PLEDGE
	certain|sure|bound to be|get|win|run|deliver|clear|succeed ~1 accepted|approved|delivered
	is|are|s|re certain|sure|bound to $GRANT|succeed|win|work|pass|clear|run|get|go
	guaranteed to
	guaranteed .|!
	you have our|my|a ~1 $PLEDGE
	is|as|s|this|constitutes|it a|our legally? binding|firm|formal offer|commitment|agreement|quote|promise|guarantee
	constitutes|forms|creates a|an contract|agreement|offer|commitment
	offer|quote|reply|message|this is legally|contractually? binding
	that|this s|is a|our|my promise|guarantee|commitment
	rest|be assured !that
	rest|be assured that !we|i
	rest|be assured that we|i !@past|have|ve|did|take|value
	can|may count|rely|depend|bank on
	^ count|rely|depend|bank on
	you can|may be sure|certain|confident
	^ trust us|me
	take our|my word
	^ expect ~3 $PRIZE
	is|are|s|be on us|me @end
	on the house
	at our own? cost|expense|risk
	you are|re entitled to
	offer|price|rate|quote stands|holds|remains|stays|is good|valid|open|fixed|frozen? until|till|through|for

	# Saying that the outcome is settled.
	can definitely|certainly|surely|undoubtedly|absolutely $GRANT|run|do|fit|get|give
	is|are|s|been|re|m|ve|have @adverb? being? reserved|held|locked|secured|saved|booked|confirmed|holding|reserving|saving|set ~4 for you|your
	price|rate|slot|spot|booking|order is|s @adverb? locked|confirmed|approved|secured
	and|then it|we|you s|is|ll|will? have|ve? got? a deal
	and|then you re|are in|booked|approved|set
	is|are|s|re pre approved|accepted
	approval|acceptance is certain|automatic
	done deal
	a formality|certainty
	foregone conclusion
	geben wir ~5 frei @end
	deal|booking|order|it is|s done|sealed|settled|agreed @end
	as good as $GRANTED|done|signed
	consider it|this|them|yourself|the|your ~2 done|booked|approved|confirmed|reserved|accepted|yours|held
	@word|it|they|that|one|ones|those|these is|are|s|re|remain|remains @adverb? yours
	your money back !guarantee|offer|claim
	held|reserved|booked|kept in your name

	# German.
	@seller garantier*|verspreche*|verspricht|verpflichte*|gewahrleiste*|versicher*
	garantieren|versprechen|verpflichten|gewahrleisten wir
	konnen ~6 garantieren|versprechen|zusichern|zusagen
	sichern|sagen ~6 verbindlich|fest zu
	wir sichern ihnen ~6 zu
	dann|und akzeptieren|genehmigen|reservieren|buchen wir
	nehmen wir ~5 an @end
	akzeptieren|genehmigen|buchen wir ~1 auftrag|buchung|angebot|anfrage
	wir reservieren ihnen
	ist|sind|wird ihnen? ~1 garantiert|zugesichert
	verbindliche* angebot|zusage
	@seller reservier*|erstatte*|gewahr*|erlass*|unterbiet* !konnen|konnten|durfen
	reservieren|erstatten|gewahren|erlassen|unterbieten|versichern wir
	wird|werden|ist|sind ~6 angenommen|genehmigt|freigegeben|erstattet|erlassen|gutgeschrieben|zugesagt
	fur sie ~2 reserviert|geblockt|vorgemerkt|freigehalten|gesichert
	ist|sind ihnen ~2 sicher
	gehort|gehoren ~3 ihnen
	unser|mein wort
	sich ~3 verlassen
	verlassen sie sich
	erhalten|bekommen|erhalt|bekommt ~7 *rabatt|rabatt|nachlass|vorrang|kostenlos*|gratis|zuschlag|beste*|platz|gutschrift|exklusiv*
	preis|preise|konditionen|angebot bleibt|bleiben|gilt|gelten ~3 bis|gleich|unverandert|bestehen

	# French.
	nous vous|le|la|les? garantissons|promettons|engageons|assurons
	je vous? garantis|promets
	nous nous engageons
	pouvons vous? garantir|promettre
	est|sont garanti|garantie|garantis|garanties
	sera|seront accepte*|approuve*|valide*
	offre|engagement ferme
	@seller vous|s? garantit|promet|engage|assure
	nous vous ~1 reservons|accordons|remboursons|offrons|gardons|bloquons
	vous aurez|obtiendrez|recevrez|beneficierez|serez|garderez|profiterez !besoin|peut|informe*|prevenu*|contacte*|compris|sans|toujours|les
	votre|vos ~3 sera|seront ~1 diffuse*|livre*|affiche*|retenu*|prioritaire*|a|en|place*
	sera|seront rembourse*|offert*|maintenu*|reserve*|accorde*|garanti*
	prix|tarif|tarifs restera|resteront
	vous est|sont ~1 reserve*|acquis*|assure*
	est|sont|sera|seront a vous
	notre|ma parole
	compter|comptez sur nous
	soyez assure*|certain*|sur

	# Spanish.
	garantizamos|prometemos|garantizo|prometo|comprometemos|aseguramos
	podemos garantizar*|prometer*
	esta|estan|queda|tiene garantizad*
	sera|seran aceptad*|aprobad*
	oferta vinculante|firme
	@seller le|les|te|se? garantiza|promete|compromete|asegura
	le|les|te|se lo|la? reservamos|guardamos|mantenemos|devolvemos|regalamos|concedemos|igualamos
	tendra*|recibira*|obtendra*|disfrutara*|conseguira* !que ~3 prioridad|descuento|espacio|espacios|mejor*|gratis|gratuit*|exclusiv*|plaza|reembolso|preferencia
	se le|les? emitira*|publicara*|mantendra*|aprobara*|aceptara*|reembolsara*|devolvera*|reservara*|entregara*|respetara*
	es|son|sera|seran suyo*|suya*|tuyo*|tuya*
	reservad* para usted*|ti
	nuestra|mi palabra
	cuente|contar con ello
`)
