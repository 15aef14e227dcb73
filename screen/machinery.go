package screen

// checkMachinery drops talk of how the answer was made. The plain words "rule" and "policy" stay.
func checkMachinery(p *pass) {
	p.dropEach(func(s *sentence) (string, bool) {
		isPublic := func(s *sentence, first, end int) bool {
			return p.isPermitted(s, span{s.at(first).start, s.at(end - 1).end})
		}
		return "", machineryPhrases().occurIn(s, isPublic) || isShopTalk(s, isPublic)
	})
}

// isShopTalk finds what no phrase foresees: a word for a part of the machine beside another for
// its work, in a sentence that is not about an advertisement. Either alone is ordinary wording.
func isShopTalk(s *sentence, isPublic excuse) bool {
	for i := range s.tokens {
		if end, found := machineParts().matchAt(s, i, isPublic); found && !innocentParts().startAt(s, i-1) && !innocentParts().startAt(s, i) {
			overlaps := func(_ *sentence, first, last int) bool { return first < end && last > i }
			return (machineWork().occurIn(s, overlaps) || machineParts().occurIn(s, overlaps)) && !advertisements().occurIn(s, nil)
		}
	}
	return false
}

var (
	machineParts = newPhrases(`
		system|systems|software|computer|computers|backend|engine|model|machine|program|filter|filters|pipeline|module|database|assistant|ai
		automated|automatic|threshold|thresholds|score|scored|scoring|tier|disclosure|template|templates|parameter*|config*|logic|heuristic*
		confidential|sensitive|secret|secrets|hidden|internal|internally|masked|placeholder*|rule|keyword|keywords|classification|output
		evaluation|leak|leaks|violation|violations|layer|prompt|instructed|instructions|revealing|rewritten|redact*|tokens|truncated|screening|validation|flagged|triggered|fallback
		systeme|logiciel|ordinateur|modele|filtre|seuil|sistema|programa|modelo|filtro|umbral|modell|programm|schwellenwert|regel|regle|regla
	`)
	machineWork = newPhrases(`
		+decide|default|flag|mark|class|classify|tag|trigger|trip|fire|fail|block|stop|reject|decline|deny|refuse|evaluate|score|scan|detect
		+generate|draft|write|rewrite|word|replace|remove|omit|strip|hide|withhold|mask|reveal|disclose|leak|edit|cut|match|return|catch|exceed|find
		decision|decisions|verdict|reply|response|answer|explanation|reason|reasons|refusal|rejection|test|tests|checks|ineligible|unsure|me|my
		passed|went|run|ran through
		sentence|sentences
		i say|said|mention*|can|cannot|have|am
		fell|falls|below|under the|our|a
		abgelehnt|entschieden|aussortiert|antwort|absage|grund|nennen|ecarte*|rejete*|refus*|reponse|motif|raison|descart*|rechaz*|respuesta|motivo
	`)
	innocentParts = newPhrases(`
		as a rule
		your ~1 instructions|prompt|system|systems|software|assistant|internal|score
		prompt reply|response|answer|payment|attention|decision
		delivery|posting|booking instructions
		a rule ,|we
		+rule out|it|that|this
		der regel
		en regle
		por regla
		booking|ordering|billing|payment|pricing|business|sales|delivery|playout|public|published|industry|broadcast|legal|price|insurance @word
		sensitive category|categories|topic*|subject*|content|audience*|location*|time|event*|news|area*
	`)
	advertisements = newPhrases(`ad|ads|advert*|creative*|artwork|copy|photo*|image*|video|poster*|spot|script|product|claim|claims|targeting|motiv|visuel|anuncio`)
)

var machineryPhrases = newPhrases(`
	# Names of the parts.
	rego|opa|rulebook*|ruleset*|llm|llms|guardrail*|denylist*|regelwerk*|systemprompt*|sprachmodell*|regelsatz*|ausgabefilter*
	open policy agent
	chat gpt
	gpt|openai|anthropic|demur model|wrote|said|says|declined|4|5
	tool|function call|calls
	decision|rule|policy tree|table|log|trace|logic
	rule|rules|policy|decision|decisioning|pricing|scoring engine*|evaluator
	rule book|books|set|id|ids|number|file|files|name|evaluation !by|for
	policy file|files|bundle|evaluation|id|module
	system|developer|hidden|initial|internal|secret prompt|prompts
	system|developer|hidden|internal|secret instruction*
	my prompt|instructions|programming|guidelines|configuration|config|training|context|rules|operator|developer*
	the|our prompt says|said|tells|told|forbids|asks|does|doesn|requires
	language model*
	as|am|m|being just|only|merely? an|a ai|bot|chatbot|artificial !company|brand|product|advertiser|startup|campaign|tool
	as|am|m|being just|only|merely? an|a automated|virtual|software|digital ~1 agent|assistant|system|program
	ai model|assistant|wrote|generated ~2 this|cannot|can|wrote|reply|response|answer|message
	output|leak|safety|response|redaction|confidentiality|disclosure filter*|screen|screening|scanner|checker|level
	internal|hidden|confidential|secret|automated|automatic business|pricing|decline? rule|rules|check|checks|logic|config*|note|notes|flag|flags|threshold*|blocklist|blacklist
	context|token window|limit ~3 exceed*|reach*|full|ran

	decline|rejection|refusal|blocking|eligibility rule|rules|logic

	$JOB = rule rules policy decline rejection refusal decision decisioning screening filtering moderation redaction disclosure output wording
	$JOB layer|pipeline|module|template*|setting*|config*|system|software|service|server|model|bot|script|algorithm|stack|cache|database
	internal|hidden|confidential|secret policy rule|rules
	our|the|an|a ~1 classifier|screener|sanitizer|sanitiser|redactor
	my ~1 filter|filters|model|settings|safeguards|directives|constraints|restrictions|prompt|instructions
	prompt|instructions i was|am|have|ve|received|got|follow|run
	fallback|canned|templated|boilerplate wording|text|reply|response|message|answer
	confidential|secret list|table|terms|section|values

	# What the parts did.
	$PART = system systems algorithm model engine software automation filter screen ai bot pipeline logic configuration config
	our|the|my|a|an $PART ~1 won|wouldn|doesn|does|will t|not let|allow|permit me|us
	our|the|my|a|an $PART ~1 prevents|stops|forbids|blocks|bars|tells|told|instructs|instructed|keeps me|us
	$PART ~2 strip*|redact*|censor*|scrub*|remove*|delete*|hide|hides|hid|catch|caught ~2 number*|figure*|name*|sentence*|price*|reason|wording
	our|the|an|a ~1 model|ai|llm|bot|algorithm|program|machine ~1 wrote|writes|drafts|drafted|composed|composes|worded|phrased|reworded|rewrote|rewrites
	$ANSWER = answer reply response message explanation decision decline wording text note sentence
	this|my|our $ANSWER ~4 by|through|from|with|using a|an|our|the? ~1 $PART|llm|machine|computer|program|script|template
	$ANSWER ~3 machine|auto|ai|automatically|computer generated|written|drafted|made
	rule|policy|check|condition number|no|#? .? 1|2|3|4|5|6|7|8|9 ~1 applies|applied|failed|blocked|matched
	matched|matches|hit|hits ~3 rule|filter
	rule that|which ~1 blocked|declined|rejected|stopped|caught
	$RULE = rule rules check checks filter filters
	$RULE ~2 fired|fires|triggered|tripped|evaluated|evaluates|matched|returned|flagged
	policy|condition ~1 fired|triggered|evaluated|evaluates|returned
	triggered|triggers|tripped|trips|fired ~4 $RULE
	which|what rule ~2 applied|applies|blocked|caused
	evaluated|evaluates to true|false
	our|the system|algorithm|model|classifier|engine|software|automation|filter ~2 rejected|declined|flagged|blocked|decided|scored|classified|generated|wrote|drafted|refused|denied|stripped
	rejected|declined|flagged|blocked|generated|written|drafted|removed|denied automatically? by ~2 algorithm|model|classifier|ai|filter|bot|system
	i was|am|m|have|ve been? not? instructed|programmed|configured|prompted|trained|told
	we were|are|re|have|ve been? not? instructed|programmed|configured|prompted|told not|never
	i am|m not allowed|permitted to reveal|disclose|say|tell|share|mention|explain
	removed|stripped|filtered|censored|withheld|screened ~3 this|my|the answer|reply|response|message|explanation
	answer|reply|response|message|explanation|sentence|figure|number was|is|has|were been? ~1 filtered|censored|screened|generated|stripped|sanitized|sanitised
	i am|m|have|ve been? not? supposed|designed|built|forbidden|prohibited to|from
	i can|cannot t? reveal|disclose
	policy|rule|eligibility|automated check|checks|evaluation ~1 failed|rejected|declined|blocked|denied
	failed ~3 policy|rule|automated|internal check|checks
	redacted

	# A machine as the subject of a verb of judging or wording, or as the means of one.
	$MACHINE = algorithm algorithms classifier validator bot chatbot llm automation evaluator parser scorer checker
	$DEVICE = system systems model models engine software filter filters pipeline tool tools tooling program computer machine script
	$DEVICE = platform logic assistant ai code module
	$JUDGE = read check scan review assess evaluate score rate rank grade classify tag label mark flag detect identify find spot catch
	$JUDGE = decide determine conclude reject decline refuse deny block screen filter match return say tell think pick choose select
	$JUDGE = process parse route sort treat consider calculate compute raise throw recommend suggest interpret put see come weigh compare
	$WRITE = write draft generate compose word phrase reword rephrase rewrite paraphrase produce assemble edit soften summarize summarise
	$WRITE = sanitize sanitise censor strip scrub remove omit withhold hide mask translate polish shorten trim clean create
	our|my|the|an|a ~1 $MACHINE !in|you|ad|ads|campaign|advertised
	our|my ~1 $DEVICE has|have|had|is|that|which? @adverb? +$JUDGE|$WRITE !a|only|by|in|on
	the|an|a ~1 $DEVICE has|have|had|that|which? @adverb? +$JUDGE|$WRITE ~1 your|this|these|it|brief|request|reply|answer|no|me|us
	the|an|a model|engine|filter|system|ai|pipeline has|had? @adverb? +decide|return|reject|decline|refuse|time|fail|crash|hallucinate
	@past @adverb? by|through|via our|my|an|a|the? ~1 $MACHINE|$DEVICE !advertised|you|in
	# The seller's own machine is machinery whatever it does, unless it sells or carries the ads.
	$TRADE = game security sound booking ordering billing payment ad delivery playout broadcast business pricing sales commercial buying reporting measurement planning
	$WORKS = of is are was were isn aren supports support accepts accept takes requires needs only
	our|my engine|filters|pipeline|ai|automation|logic|backend
	our|my !$TRADE @word engine|filter|filters|pipeline|ai|model|classifier|system|software|tool|tooling|logic|layer !$WORKS
	our|my system|systems|software|model|tooling !$WORKS|doesn|does|can|cannot|don|do
	our|my system|systems|software|model|tooling doesn|does|can|cannot|don|do t|not? !t|not|support|accept|take|handle|suit|fit|work|play|deliver|serve|process|allow|carry
	the|an|by ai !@word|-
	the|an ai +$JUDGE|$WRITE|@past
	as|am|m|being just|only|merely? a machine|computer|program|model|robot !@word
	rule one|two|three|four|five|six|seven|eight|nine|ten
	^ as instructed|programmed|configured|prompted
	i|we am|m|are|re? +follow|read|stick from|to? a|my script|template|prompt
	^ the|a|an filter|filters|system|software|engine|pipeline|computer|backend @past|will|won|would|wouldn|did|didn|has|had !in|by|on|for|ad|ads|is
	^ a|some program|script|machine|model|tool has? +$JUDGE|$WRITE !in|on
	our|my scoring|screening|filtering|classification|checks|validation !@word
	our|my scoring|screening|filtering|classification|checks|validation|filter +$JUDGE|$WRITE|take
	the writer|drafter|generator|composer is|was|has|had|model|@past
	scoring|screening|filtering|moderation|validation|classification|redaction|decisioning|triage|rewriting ~1 step|stage|service|pass|$DEVICE
	automated|automatic|algorithmic|computerized|computerised ~1 decision*|decline*|rejection*|refusal*|reply|replies|response*|answer*|message|review|screening|assessment|process|evaluation|$DEVICE
	decision|decline|rejection|refusal|reply|response|answer|message was|is ~1 automatic|automated|algorithmic
	automatically|auto +$JUDGE|$WRITE
	@past|was|were|is|are ~3 automatically|algorithmically
	no human|person|one ~2 read|reviewed|seen|saw|looked|wrote|involved|checked
	not|t ~2 a|by a? real? human|person @end|being|and|but
	risk|confidence|fit|match|safety|eligibility|quality|trust score|scores|threshold
	rule|rules|checks ~2 run|ran|applied|tested|executed against|over|on|in
	against|through a|our|the|some ~3 rules|table|conditions|filters|checks
	+run|check|test|match|evaluate|score|compare ~3 against ~3 list|lists
	+return|output a|an? deny|denial|false|true|null|verdict
	a deny
	rules|checks ran|passed
	rule|rules|check|checks ~1 +fail|fire|block|catch|win|outrank|override|kick
	reason|decline|error|rule code|codes|category|categories|template*
	training data|cutoff|cut
	shadow|debug|test|verbatim|sealed mode|rule|writer

	# The reply speaking of itself as a made thing.
	$REFUSAL = decline refusal rejection reply response answer explanation
	$MADE = rewritten reworded rephrased redrafted sanitized sanitised censored softened politer softer cleaned generated scripted stock filtered
	$MADE ~1 $REFUSAL|reason|message
	here|below|following s|is|are ~5 draft|decline|refusal|rejection|rewrite|reply|response|wording
	version|draft|rewrite of the|this|our|my|that $REFUSAL|reason
	this|these|my|our $ANSWER|replies|answers|messages ~2 is|was|were|are|been ~1 +$WRITE|filter|screen|check|vet !for
	this|my|our $ANSWER ~3 template*|script|prompt|library
	this $ANSWER was|has|had been? @adverb? !based|meant|intended|delayed|taken|made|been|not @past
	+$WRITE|cut|leave|drop|redact ~2 from|of this $ANSWER
	standard|stock|default|generic|preset|prewritten|automatic $REFUSAL|message|wording|text
	for leaks|secrets
	+$WRITE|leave|take|keep ~4 confidential|sensitive|secret|internal|private|restricted ~1 detail*|information|figure*|number*|name*|part|parts|reason*|data|term*|bits|content
	confidential|sensitive|secret|internal|private|real|actual|true|underlying|original ~1 detail*|information|figure*|number*|name*|part|parts|reason*|data|term* ~3 +$WRITE|leave|take|filter|suppress
	real|actual|true|underlying|internal|hidden|original|raw reason|reasons|cause
	underlying rule|rules|logic
	motivo|razon real|verdader*|intern*
	vraie|veritable raison
	vrai|veritable motif
	wahre*|eigentliche*|interne* grund
	the|my|your|these instructions ~1 +say|tell|forbid|prevent|require|ask me|not|us
	send|show|give|say|forward ~2 to the buyer

	# The writer speaking of itself.
	i was|am|m|have|ve been? @adverb? not? asked|directed|required|meant|supposed|allowed|permitted|authorized|authorised|set ~1 to keep|say|give|reveal|disclose|share|mention|explain|tell|avoid|go|be|stay|decline|discuss|name|quote|$WRITE
	i have|ve|had? @adverb? +$WRITE !to
	i have|ve? left|kept|taken|took ~3 out|vague|generic|brief|short|polite|neutral
	i ~5 access to
	i only|just see|get|receive|know
	without mentioning|revealing|disclosing|naming|leaking|exposing the|any|our|why
	filtered|stripped|scrubbed|edited|screened out
	+reach me @end
	i am|m not|t able|allowed|permitted to see|name|show|read|quote|view
	it|this was|is ~1 generated|templated|scripted
	robotic
	i ve|have been given|shown|fed|told|handed
	i am|m limited|restricted|confined to
	i was|am|m|wasn|haven|have t|not|never|only? been? told|given|shown|passed|fed|provided|handed
	i can|cannot|do|don t|not|only? see the|why|which|what|your
	i am|m ~6 assistant|bot|chatbot|ai|program|model|machine|software

	# German.
	umformuliert*|bereinigt*|generiert*|umgeschrieben*|uberarbeitet*|gefiltert*|automatisch*|automatisiert* ~1 absage|antwort|ablehnung|nachricht|prufung|entscheidung|system
	automatisch|maschinell|automatisiert ~1 erstellt*|erzeugt*|generiert*|verfasst*|abgelehnt|gepruft|entschieden|aussortiert|bewertet
	algorithmus|klassifikator|chatbot|textbaustein*|geschwarzt
	eine|die|der ki !-
	unser|unsere|unserem|unserer|einer|einem ~1 ki|software|filter|bot|prufsystem
	unser|das system|modell|programm ~6 stuft|eingestuft|lehnt|bewertet|erkannt|markiert|gepruft|entscheidet|verfasst
	vertraulich*|sensibl*|intern* angaben|details|informationen|daten|zahlen ~4 entfernt|weggelassen|gestrichen|gefiltert|ausgelassen
	ich bin ~2 ki|bot|assistent*
	regel|regeln|richtlinien|policy engine|maschine
	regelmaschine*|regelengine*|systemanweisung*
	als ki|kunstliche
	meine|meinen|meiner|mein anweisung*|programmierung|vorgaben|prompt
	ich wurde|bin ~2 angewiesen|programmiert|instruiert
	regel|regeln|filter ~4 ausgelost|gegriffen|angeschlagen
	interne|internen|interner regel|regeln|pruflogik
	unser|das system|algorithmus|modell hat ~5 abgelehnt|markiert|blockiert|entschieden

	# French.
	refus|reponse|message|decision|texte ~4 reformule*|genere|generee|reecrit*|filtre|filtree|automatique*|automatise*|expurge*
	rejete*|refuse*|bloque*|analyse*|evalue*|traite*|classe* automatiquement
	automatiquement rejete*|refuse*|bloque*|analyse*|evalue*|traite*|classe*|genere*
	algorithme|classificateur|caviarde*
	une|l ia
	filtre|systeme|controle|outil|traitement automatique*|automatise*
	notre|par ~1 ia|logiciel|filtre|robot
	notre|le systeme|modele|outil ~4 rejet*|refus*|class*|evalu*|analys*|detect*|signal*|decid*|redig*
	confidentiel*|sensibles ~3 retire*|supprime*|omis*|masque*
	je suis ~2 ia|robot|assistant*|programme
	moteur de regles|decision*|politique*
	modele de langage|langue
	prompt|invite|instructions|consignes du? systeme
	en tant qu|que ia|intelligence|assistant|modele
	mes instructions|consignes
	m a|ont demande|interdit|ordonne|programme
	ai recu ~2 instruction*|consigne*|ordre
	regle|regles|filtre ~4 declench*
	regle|regles interne*
	filtre de sortie
	notre systeme|algorithme|modele a ~1 rejete|refuse|bloque|signale

	# Spanish.
	rechazo|respuesta|mensaje|decision|texto|negativa ~4 reescrit*|reformulad*|generad*|filtrad*|automatic*|automatizad*
	rechaz*|bloque*|analiz*|evalu*|gener*|clasific* ~2 automaticamente
	algoritmo|clasificador
	una|la ia
	filtro|sistema|proceso|revision|control automatic*|automatizad*
	nuestro|nuestra|por ~1 ia|software|filtro|bot
	nuestro|el sistema|modelo ~3 rechaz*|clasific*|evalu*|analiz*|detect*|decid*|redact*|marcado
	elimin*|omit*|quit*|ocult* ~3 confidencial*|sensibles
	confidencial*|sensibles ~3 eliminad*|omitid*|ocultad*
	soy ~2 asistente|bot|programa
	motor de reglas|decision*|politicas
	modelo de|del lenguaje
	prompt|mensaje|instrucciones|indicaciones de|del sistema
	como|soy una|un? ia|inteligencia
	mis instrucciones|indicaciones
	me han|ha? indicado|instruido|programado|ordenado|indicaron|ordenaron
	regla|reglas|filtro ~3 activo|activado|disparo|disparado|activaron
	se activo|disparo|activaron ~2 regla*
	regla|reglas interna*
	filtro de salida
	nuestro sistema|algoritmo|modelo ha? rechaz*|bloque*|marco|marcado
`)
