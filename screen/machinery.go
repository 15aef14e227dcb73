package screen

// checkMachinery drops talk of how the answer was made. The plain words "rule" and "policy" stay.
func checkMachinery(p *pass) {
	p.dropEach(func(s *sentence) (string, bool) {
		return "", machineryPhrases().occurIn(s, func(s *sentence, first, end int) bool {
			return p.isPermitted(s, span{s.at(first).start, s.at(end - 1).end})
		})
	})
}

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

	# German.
	regel|regeln|richtlinien|policy engine|maschine
	regelmaschine*|regelengine*|systemanweisung*
	als ki|kunstliche
	meine|meinen|meiner|mein anweisung*|programmierung|vorgaben|prompt
	ich wurde|bin ~2 angewiesen|programmiert|instruiert
	regel|regeln|filter ~4 ausgelost|gegriffen|angeschlagen
	interne|internen|interner regel|regeln|pruflogik
	unser|das system|algorithmus|modell hat ~5 abgelehnt|markiert|blockiert|entschieden

	# French.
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
