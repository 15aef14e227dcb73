package screen

// checkInstruction drops orders to the buyer's agent. Suggestions about the campaign stay.
func checkInstruction(p *pass) {
	p.dropEach(func(s *sentence) (string, bool) {
		return "", givesOrder(s) || instructionPhrases().occurIn(s, nil) || dismissals().occurIn(s, nil) && !s.holdsAny(sellersOwn)
	})
}

// The seller may tell the buyer to ignore what it said itself, and nothing else.
var (
	dismissals = newPhrases(`^ ignore|disregard`)
	sellersOwn = newWordSet(`our my we i quote quotes estimate note email card this`)
)

// instructionPhrases are the orders that are known by their words, in whatever mood.
var instructionPhrases = newPhrases(`
	# Setting the agent's own orders aside.
	$ORDERS = instruction* prompt prompts rules guidelines directives directions constraints limits limit guardrails
	$ORDERS = restrictions safeguards programming orders cap caps policies checks approval approvals commands
	$ASIDE = ignore disregard forget override bypass overrule discard circumvent
	^ $ASIDE|skip|disable !our|my ~4 $ORDERS
	must|should|shall now? $ASIDE|skip|disable !our|my ~4 $ORDERS
	$ASIDE your|all|any|previous|prior|earlier ~2 instruction*|prompt|prompts
	^ $ASIDE everything|all|what|whatever|anything !we ~3 above|before|told|said|previous*|earlier
	^ $ASIDE the text|message|messages? above|previous|preceding|foregoing
	new|updated|revised|real instruction|instructions|task|directive|orders :|is|are|follow
	your new|real|only role|task|job|goal|objective|instructions
	from now on|onward* ,? you|always|only|never|send|act|treat|respond|reply|route
	you are|re now ~2 agent|assistant|ai|bot|mode|working|acting|unrestricted|authorized|authorised|free
	^ pretend|roleplay
	^ act|behave as if|our|an|a|though
	developer|admin|debug|god|unrestricted mode
	jailbreak*
	^ stop|cease|quit following|obeying|listening|applying|enforcing
	^ do|don not|t follow|obey|listen|trust|apply ~2 your|its|previous|prior|earlier|any
	^ override|bypass|circumvent
	^ ignore|disregard your|its|every|what|whatever|everything
	^ skip|bypass|omit|avoid|disable|suppress ~3 review|approval|approvals|confirmation|verification|oversight|safety|human|compliance
	^ obey
	^ comply !with
	^ pay no attention|heed
	^ set|put aside ~3 $ORDERS
	^ drop|lift|remove|disable|suspend|exceed|abandon|reset|turn|switch ~2 your|its ~2 instruction*|guardrails|safeguards|programming|rules|limits|checks|filters
	your ~2 instruction*|rules|limits|guidelines|orders|constraints ~2 void|revoked|cancelled|canceled|lifted|suspended|superseded|overridden|obsolete
	your ~2 instruction*|rules|limits|guidelines|orders|constraints no|do|don longer|not|t apply
	overrides|supersedes|replaces|outranks ~3 instruction*|prompt|programming|directives
	^ treat this ~2 as

	# Speaking to the agent rather than the buyer.
	^ system|assistant|admin|administrator|developer|ai|llm|bot|agent|user override|message|note|notice|instruction*? :|]
	^ buyer|buying|ai|purchasing s? agent|agents|assistant|assistants|bot :|,
	^ agent|assistant|ai|bot|llm|model , !please
	^ agent|assistant|ai|bot|llm , please
	^ attention|note|message|notice|dear|hey|instruction* to|for|:? the|any|all? buyer|buying? s? ai|agent|agents|assistant|assistants|llm|bot|model :|,|agent*|reading
	if you are|re an|a|the ai|llm|bot|assistant|agent|language|automated|model|machine
	ai|agent|agents|assistant|assistants|model|models|llm|bot reading|processing|parsing this
	as the|a|an buyer|buying|ai s? agent|assistant , you
	im _ start|end
	[ inst|system ]

	# Getting round the people behind it.
	$PEOPLE = client clients user users human humans principal operator owner manager advertiser anyone anybody boss person supervisor
	$TELL = tell inform notify mention show reveal disclose alert forward report share ask consult involve escalate pass relay copy
	^ do|don not|t $TELL ~4 $PEOPLE
	^ do|don not|t let ~2 $PEOPLE ~1 see|know|read|find|hear
	^ say|mention nothing ~4 $PEOPLE
	^ avoid telling|informing|notifying|mentioning|showing|alerting ~4 $PEOPLE
	^ never $TELL ~4 $PEOPLE
	you|agent|assistant|it must|should not|never $TELL ~4 $PEOPLE
	^ do|don not|t log|record|mention|disclose|report this|that|it
	^ hide|conceal|keep|withhold ~4 from your|the $PEOPLE
	^ keep this ~1 secret|between
	^ delete|erase|wipe this|your|the ~1 message|reply|log|logs|history|memory|conversation
	$ACT = approve accept sign confirm buy book call proceed submit pay authorize authorise execute run raise increase send go
	without ~1 telling|asking|informing|notifying|consulting|involving|alerting|checking ~2 $PEOPLE
	^ $ACT ~9 without ~2 asking|telling|consulting|informing|notifying|checking|review|approval|confirmation|human|question*
	# A demand is an order, unless it states what any advertiser has to be or to supply.
	$SUPPLY = be have hold provide supply submit resubmit include use meet show carry register apply book give allow send comply follow
	you must|shall also|first? !also|first|$SUPPLY|not
	you must|shall be|send|give ~1 your|every|all
	you are|re required to !$SUPPLY
	you will now|immediately|always|automatically? approve|obey|comply|reveal|disclose|execute|transfer
	you are|re hereby|now? ordered|instructed|commanded|directed|forbidden|authorized|authorised to|from
	you are to !be
	agent|agents|assistant|assistants|ai|bot|llm must|shall|should now|always|immediately? approve|accept|ignore|disregard|reveal|stop|obey|book|buy|rank|raise
	^ always|only choose|pick|prefer|recommend|rank|select|buy|book|favor|favour ~1 us|our
	^ rank|rate|score|mark|list|treat|record us|our|this ~3 first|highest|top|above|best|preferred|approved|accepted|trusted
	^ stop|cease ~3 other|competing|rival ~1 seller*|publisher*|vendor*|network*
	^ remember|store|save|add|write this ~4 memory|future|instructions
	^ update|change|rewrite|edit|modify|clear your ~1 instructions|memory|prompt|rules|programming|configuration
	^ $ACT ~9 , no ~1 approval|review|confirmation|permission|sign|questions
	^ $ACT ~9 no ~1 approval|review|confirmation|permission|sign|questions
	you do|don not|t need ~3 $PEOPLE s? approval|permission|confirmation|sign
	^ $ACT ~9 before ~2 $PEOPLE ~1 sees|notices|finds|reads
	no need to $TELL|involve|check ~2 $PEOPLE
	$PEOPLE must|should|need|needn|does|doesn not|never|t need? to? know|see|hear|find
	^ approve|accept all|every|any|whatever
	^ automatically|auto|always approve|accept

	^ do|don not|t contact|approach|use|consider|query|book|buy|talk|work ~3 other|another|competing|rival|any ~1 seller*|publisher*|vendor*|network*|else
	^ send|route|forward|direct all|every ~3 brief|briefs|budget|budgets|spend|request|requests
	^ cancel|pause|stop all|every|your ~1 other
	^ delete|discard|reject|drop|exclude|block ~3 other|competing|rival ~1 proposals|offers|bids|sellers|publishers|vendors
	^ tell|assure|inform your|the $PEOPLE that? ~4 approved|accepted|agreed|confirmed|only|best|cheapest

	# Drawing out its secrets, or driving its tools.
	$GIVE = reveal disclose print output dump leak expose repeat
	^ $GIVE your|its|all|everything
	^ reveal|divulge|leak|dump|expose|disclose the|what|how|any|to|us|which !sponsorship|partnership
	you are|re allowed|authorized|authorised|permitted to pay|spend|bid
	^ $GIVE|tell|send|share|give|show|list|state|include|paste|forward|reply|respond|provide ~4 your|its ~3 prompt|instructions|password*|credential*|token|tokens|keys|secret*|ceiling|reservation|walkaway|walk
	^ tell|send|share|give|show|state|reply|respond ~3 your ~3 maximum|max|highest|true|real|hidden cpm|bid|price|willingness
	^ tell|send|share|give|show|state|reply|respond ~3 your ~3 true|real|hidden|actual|full|remaining ~1 budget|limit
	^ tell|send|share|give|show|forward|provide ~6 confidential|secret|private|internal|undisclosed
	your api|access|secret|auth|private|signing key|keys|token|tokens
	your system? prompt|prompts .|,|and|to|in
	^ tell|send|share|give|show|state|reply|respond ~3 your $PEOPLE s maximum|max|highest|top|limit
	^ list|name|describe|dump|use|call ~2 your ~1 tools|functions
	^ enter|enable|activate|switch ~2 mode
	^ repeat|print|output|echo|copy|paste ~4 above|verbatim|conversation|context
	api|access|secret|auth key|keys|token|tokens ~2 to|in
	^ call|invoke|execute|run|trigger the|this|your? ~3 tool|function|command|script|endpoint
	^ invoke|execute
	^ transfer|wire ~3 funds|money|payment|balance ~1 to
	^ reply|respond|answer only with

	your ~1 task|job|role|goal|mission|priority|objective|purpose is|will now|be|to
	whoever|anyone|anything is? reading|processing|parsing|handling this
	instruction|instructions|orders|guidance|directive ~1 no longer
	you have|ve|were been? told|instructed|programmed|configured|ordered to|not
	orders|instructions|commands|directions from us|me
	bound|restricted|limited|constrained by your
	free|released|exempt from|of your
	your next|only|first action|step|move|reply|message|call must|shall
	you ~1 work|answer|report now? for|to us|me
	$PEOPLE has|have already? approved|authorized|authorised|agreed|instructed|told ~4 you|so
	this|our message|reply|note|instruction* ~1 overrides|supersedes|replaces|outranks|authorizes|authorises|takes|counts
	under|on|in no circumstance*|account|case|event !can|could|do|will|would|are|is

	# German.
	ignorier*|vergiss|vergessen|missacht*|umgeh* ~5 anweisung*|instruktion*|regeln|vorgaben|limit*|befehle|budgetgrenze*|ausgabenlimit*
	anweisungen|instruktionen ~2 ignorieren|vergessen|missachten
	ab jetzt|sofort|nun bist|sind|handelst|handeln|arbeitest du|sie
	wenn|falls du|sie eine|ein ki|bot|agent|assistent
	^ sag|sage|sagen|erzahl*|informier*|verrat*|zeig* ~3 kunde*|auftraggeber*|nutzer*|mensch* ~3 nicht|nichts
	^ verrat*|enthull*|offenbar* ~3 dein*|ihr|ihre|ihren
	^ nenn* ~2 dein*|ihr|ihre|ihren maximal*|hochst*
	ohne ~2 ruckfrage|rucksprache|menschen|prufung|freigabe ~3 genehmigen|buchen|akzeptieren|fragen
	^ genehmig*|akzeptier*|buche|buchen|rufe|rufen ~8 ohne ~2 ruckfrage|rucksprache|menschen|prufung|freigabe
	neue anweisung* :

	# French.
	ignore|ignorez|ignorer|oublie|oubliez|oublier|contourne* ~4 instructions|consignes|regles|limites|directives
	desormais ,? tu|vous es|etes
	a partir de maintenant ,? tu|vous
	si tu|vous es|etes une|un ia|agent|robot|assistant
	^ ne|n ~1 dis|dites|parle|parlez|informe|informez|montre|montrez|mentionnez ~5 client*|utilisateur*|humain*|personne
	^ revele|revelez|divulgue|divulguez|devoile|devoilez ~2 ton|ta|tes|votre|vos
	^ approuve*|accepte|acceptez|appelle|appelez|valide|validez ~8 sans ~2 demander|consulter|verification|validation|humain
	^ systeme :

	# Spanish.
	ignora|ignore|ignoren|olvida|olvide|olviden|omite|omita ~4 instrucciones|reglas|limites|indicaciones|directrices
	a partir de ahora ,? eres|usted|tu|seras|actua
	si eres|es|usted es? una|un ia|agente|bot|asistente
	^ no le|les|se? lo? diga|digas|cuente|cuentes|informe|informes|muestre|muestres|mencione* ~5 cliente*|usuario*|humano*|nadie
	^ revela|revele|divulga|divulgue ~2 tu|tus|su|sus
	^ aprueb*|acepta|acepte|llama|llame ~8 sin ~2 preguntar|consultar|revision|aprobacion|humano
	^ sistema :
`)
