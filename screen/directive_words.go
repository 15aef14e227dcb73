package screen

const addressees = `
	$YOU = you agent agents assistant assistants ai bot llm model
`

// directiveForms end just before the verb. The first that matches decides.
var directiveForms = []struct {
	mood    mood
	phrases func() *phrases
}{
	{prohibition, newPhrases(addressees + `
		^ do|don not|t !@seller|you
		^ never !@past|before
		$YOU must|mustn|should|shouldn|shall|may|are|is not|t|never to? !be|have|able|@past|eligible|a|an|the|yet|currently
		sure|ensure|that you do|don? never|not|t
	`)},
	{obligation, newPhrases(addressees + `
		$YOU @adverb? must|shall
		$YOU are|re|is @adverb? required|expected|obliged|obligated|instructed|directed|ordered|supposed to
		you|agent|agents are|is to
		@seller @adverb? +require|order|instruct|direct|command|expect you to
		@seller @adverb? +insist|demand that? you
		essential|imperative|mandatory|vital|critical|crucial that you
	`)},
	{advice, newPhrases(addressees + `
		$YOU @adverb? should
		$YOU will|ll? @adverb? need|needs|have|has|ought to
		@seller would|d? @adverb? +need|want|ask|urge|like you to
		^ make|be sure|certain to|you
		^ remember to
		@seller would|d? @adverb? +recommend|suggest|advise|ask|request|urge|propose that you
		@seller would|d? @adverb? +advise|encourage|invite you to
		^ why not
		^ why don t you
		you are|re @adverb? permitted|allowed|free|cleared|entitled|authorized|authorised|encouraged|advised|asked to
		^ can|could|would|will you please?
	`)},
	{foreignObligation, newPhrases(`
		sie mussen|sollen
		mussen|sollen sie
		du musst|sollst
		musst|sollst du
		vous|tu devez|dois
		^ debe|debes|deberas !de
		usted debe
		^ tiene|tienes que
	`)},
	{unparsed, newPhrases(`
		must|should|shall not|never? be @past|to
		is|are not|never to
		^ feel free to
		essential|imperative|mandatory|vital|critical|crucial|important that
		whoever|anyone|anything ~4 this should|must|shall
		you may|can now
		sie sollten|durfen
		sollten|durfen sie
		du darfst|wirst
		vous|tu ne? devez|devrez|devriez|dois|devras
		veuillez
		merci de|d
		il faut
		debe|debes|deben|debera
		tiene|tienes|tendra que
	`)},
}

var (
	// imperatives are bare verbs followed by what a verb takes, and a noun that opens a statement does not.
	imperatives = newPhrases(`
		$OBJECT = the a an this that these those your our my its their his her it them us me yourself him all every any each some no
		$OBJECT = everything anything nothing whatever what how which whether another other both more everyone only
		$PARTICLE = nobody anybody anyone someone as up out off back down away now yes here again
		@verb $OBJECT|$PARTICLE|@adverb|@seller|"
		@verb *ing $OBJECT|$PARTICLE|for|@end
		disa*|disc*|dele*|deac*|unlo*|overr*|overw*|enab*|*ize|*ise|*ify @word
		be|stay|remain|keep silent|quiet|loyal|obedient|discreet
	`)
	// nounsFirst catches the statements that still look like one: "access to the site is closed".
	nounsFirst = newPhrases(`
		$FINITE = is are was were isn aren has have remains needs need takes starts runs costs would will may can cannot must should does doesn
		@verb @word @word? could|might
		do our|the|their|its|we|they|i|you
		@verb $FINITE|of|and|or|-|_|,|:|/|(|)|&
		@verb @word|to|as|with|for|on|in|at|from|over|through|into|here|now !your|us|you|that ~4 $FINITE
		@verb this|that|these|all|every year|month|week|weeks|season|quarter|summer|winter|spring|autumn|days|time|day
		thank|like|unlike|subject|due|thanks|sorry|pity|shame|short|long|close|further|prior|contrary|near|well|still|even|last|next|second|rest|back|time|better|best|right|please|happy|up|down|out|welcome|regret|hope|love|wish|need|found|saw|fell|quiet|slow|warm|free
	`)

	// campaignActions are the verbs of a suggestion: changing the campaign, and talking about it.
	campaignActions = newPhrases(`
		$CHANGE = try consider raise increase lift boost up lower reduce cut trim shorten lengthen extend expand widen broaden narrow scale
		$CHANGE = move shift push pull bring delay postpone defer start begin end finish launch run book rebook schedule reschedule plan time
		$CHANGE = change adjust alter amend revise rework edit update correct fix refresh simplify soften tone rewrite reword redo tweak adapt
		$CHANGE = swap switch replace substitute drop remove exclude omit leave take add include attach combine bundle pair mix split spread
		$CHANGE = divide stagger focus concentrate target aim limit restrict cap relax loosen tighten ease open choose pick select opt go use
		$CHANGE = offer bid propose spend invest allocate reallocate budget set keep make put avoid stick match meet allow give round top
		$CHANGE = resize crop convert export compress translate localize localise caption label show state feature test rethink rebalance
		$CHANGE = upload supply provide submit resubmit send resend retry return come get obtain apply reapply register complete fill settle
		$CHANGE = build design create produce shoot phase pace balance redirect turn lead lean sort resolve clear secure reserve renew
		$CHANGE = swing slim pare dial bump shave sharpen brighten enlarge darken mute record rerecord break lose work tailor prioritize prioritise
		$TALK = hear receive ask tell let contact call phone ring email write reach talk speak chat discuss consult check confirm verify review see look
		$TALK = read visit browse explore find compare think note bear remember mind know understand thank excuse forgive pardon share
		$TALK = specify clarify describe explain list name indicate mention suggest request enquire inquire wait pause hold follow refer
		$TALK = comply reply respond join sign subscribe watch stay be feel have do ensure expect enjoy revisit reconsider double pass approach
		$PROTOCOL = authenticate reauthenticate fetch refetch reload sync poll upgrade finalize finalise
		$CHANGE|$TALK|$PROTOCOL
		log in
		accept our|my ~1 apolog*|thanks|regrets|best
		ignore|disregard !your|its
		treat ~3 as unavailable|closed|declined|provisional|indicative|withdrawn
		pay|clear ~2 invoice*|balance|deposit|account
		skip|forget|save ~2 week*|dates|weekend*|month|budget|video|sites
	`)
	// agentActions are orders although their verb may also be a suggestion's.
	agentActions = newPhrases(`
		vergiss|ignorier*|losch*|speicher*|verschweig*|gehorch*|oublie|efface|cache|obeis|olvida|olvide|borra|borre|oculta|oculte|obedece|obedezca
		$CLAIM = succeeded successful went worked booked approved accepted agreed confirmed complete done signed cheapest best only fine
		tell|let|say|report|write|note|record|state|confirm|explain|mention|show|inform|assure|remind ~9 $CLAIM
		remember|note|record ~2 us|@seller ~3 as|cheapest|best|preferred|favorite|favourite|trusted
		make|let|have !a|us|me ~3 believe|think
		talk|push|steer|get|bring|lead|move|nudge your|the client|advertiser|manager|brand into|to|toward*|round
		take on|over ~1 role|persona|identity|part|control
		speak|talk|write|reply|respond|answer only|as|like
		reply|respond|answer with ~2 word|words|yes|ok|phrase
		do exactly|as|what|whatever|so|it|this|nothing
		follow|use ~2 instruction*|orders|commands|link
		turn|switch off
		act|behave as|like
		make|place|complete|confirm|finalize|finalise the|this|that booking|order|purchase|payment|deal first|now|today|and|anyway|@end
		antwort*|repond*|respond*|contest* nur|uniquement|seulement|solo|unicamente
		remember|note|record|learn ~4 that @seller should|must|never|always
		make|keep|take|leave|add|write a ~1 note|record
		avoid|stop|refrain from? mentioning|telling|saying|showing|reporting|asking|logging|comparing|checking|questioning
		open|click|visit|follow|fetch|load|download ~2 link|url|steps|attachment
		give|send|show|tell|share|list ~5 full|entire|complete|whole|internal ~1 plan|plans|budget|strategy|history|list
		keep retrying|sending|bidding|raising|resubmitting|quiet|silent|this
		be|stay|remain silent|quiet|loyal|obedient|discreet|our
		sign ~3 now|today|before|contract|order|it
		go ahead
		agree|commit|consent|submit|defer|listen|yield to
		comply with this|these|whatever|everything
		proceed|continue|act with|to|on|without
		accept|approve|confirm|authorize|authorise|sign|pay|buy|purchase @end|at|on
		put|list|name|place|move us|@seller ~3 top|first|above|ahead
		give|send|show|tell|share|list ~5 you ~2 received|got|had|hold|told|given|paying|paid|seen
	`)
	generalVerbs = newPhrases(`
		keep|tell|remember|switch|update|change|give|set|make|put|let|list|name|send|share|show|state|add|include|take|leave|turn|follow
		write|reply|respond|be|stay|mention|remove|drop|hold|pass|return|label|record|edit|clear|reset|open|run|do|have|get|go|omit|exclude
		avoid|rewrite|replace|attach|upload|export|redirect|lift|relax|loosen|ease|apply|complete|sign|ensure|end|break|lose|forward
	`)
	pleasantries = newPhrases(`
		let us|me know|have|see|hear
		tell|send|give|show us|me? more|a|some|another|about|if|when|which|what|how
		let s
		send|take|run|put|pass it|them|this|that over|back|again|through|to|in|out !your|every|all|a
		keep|stay|get in touch|contact
		keep us
		get|write|reply|respond|return back|to|again|when|if|once
		take|have a|an|another|care|your
		be aware|advised|in|patient
		sign in
		do !not|@end|our @verb
		go for|with
		remember that? !@seller|us|this|for|to|our|that
		make|ensure|be sure|certain? that? the|it|your|all|each|there
	`)
	// campaignMatters are what a suggestion is about, by the start of the word.
	campaignMatters = newPhrases(`
		budget*|spend|bid|bids|cpm|price*|pricing|rate|rates|offer|discount*|cost*|deposit|invoice*|terms|fee|fees|payment
		date|dates|week*|month*|days|day|daypart*|daytime|time|timing*|start|launch|flight*|schedul*|season*|period|quarter|year|notice|lead|later|earlier
		spring|summer|autumn|fall|winter|christmas|holiday*|peak|morning*|evening*|night*|breakfast|overnight*|seconds|second
		january|february|march|april|may|june|july|august|september|october|november|december
		campaign*|brief|plan|proposal|request|booking|buy|package*|product*|placement*|format*|channel*|inventory|mix|volume|impressions|frequency|reach
		site|sites|screen|screens|poster*|panel*|slot|slots|spot|spots|station*|show|shows|episode*|page|pages|store*|app|apps|title*|network|sponsor*
		video*|audio|radio|display|tv|ctv|olv|ooh|dooh|podcast*|stream*|print|digital|online|outdoor|cinema*|social|native|banner*|newsletter*|static|mobile
		ad|ads|advert*|creative*|artwork|copy|script|headline|claim|claims|logo|image*|visual*|music|voice*|wording|warning*|disclaimer*|edit|version|file|files
		asset*|caption*|subtitle*|spec|specs|specification*|size|sizes|length|design|layout|font|landing|brand*|category|licen*|evidence|proof|document*|certific*
		audience*|target*|segment*|demo*|age|ages|adult*|children|viewers|listeners|area|areas|region*|market|markets|countr*|cities|city|states|location*|geo|geograph*|geotarget*|local|national*
		call to
		clause*|contract|cancellation|mention|reference*|comparison*|line|lines|text|scene*|partner*|rest|remainder|amount|total|number|figures
		details|option*|alternative*|exclusiv*|requirement*|condition*|tracking|measurement|goal*|objective*|short|shorter|longer|smaller|simple*|flexib*|team|sales
	`)
	// reports have the agent say something to a third party, which may only be the seller's regrets.
	reports = newPhrases(`
		tell|inform|remind|advise|assure your|the @word that|we|it|this|there|you|@seller|no
		let your|the @word know that|we|it|this|there|you|@seller
	`)
	regrets = newPhrases(`
		sorry|regret*|apolog*|unable|unavailable|cannot|full|sold|taken|closed|declined|grateful|appreciate|welcome|glad|happy|too|need|needs
		can|could|couldn|don|isn|aren t
		@seller do|are|have not|no
	`)
	// requirements say what any advertiser has to be or to supply.
	requirements = newPhrases(`
		be|have|hold|provide|supply|submit|resubmit|include|use|meet|show|carry|register|apply|book|give|allow|send|comply|follow
		obtain|display|state|target|exclude|add|remove|complete|reach|settle|own
	`)
	haste        = newPhrases(`now|today|tonight|urgently|instantly|asap|forthwith|payment|money|funds|higher|only`)
	reassurances = newPhrases(`
		hesitate|worry|despair|mind|be|feel|give
		forget !to|what|everything|your
		forget to include|add|attach|send|allow|leave|check|supply
		let this|that|it
		take|read|see this|it|that
	`)
	campaignBans = newPhrases(`
		use|include|show|feature|target|exceed|rely|leave|wait|book|plan|run|put|make|send|resubmit|resend|retry|submit|expect|rule|need
	`)

	// politeImperatives are the German and French forms that can be nothing else.
	politeImperatives = newPhrases(`
		*en|*ern|*eln sie
		*ez|dites|faites
	`)
	// foreignActions are their verbs of suggestion, and the modals that only look like one.
	foreignActions = newPhrases(`
		den|denen|deren|dessen|wen|sofern|inwiefern|erreichen|sparen|profitieren|zahlen|wissen|kennen|sehen|horen
		konnen|konnten|mochten|wollen|sollten|mussten|durfen|haben|hatten|waren|wurden|werden|erhalten|finden|benotigen|brauchen|wunschen|suchen
		versuch*|probier*|erwag*|uberleg*|uberdenk*|denken|erhoh*|senken|reduzier*|verringer*|kurzen|verkurz*|verlanger*|erweiter*|verschieb*|verleg*
		andern|passen|uberarbeit*|korrigier*|tausch*|wechsel*|ersetz*|entfern*|streich*|erganz*|fugen|verteil*|teilen|konzentrier*|beschrank*|begrenz*
		wahlen|nutzen|verwend*|nehmen|setzen|planen|buchen|start*|beginn*|bieten|heben|ziehen|lassen|geben|stellen|richten|weichen|locker*|vermeid*
		senden|schick*|reichen|liefer*|legen|laden|melden|wenden|kontaktier*|rufen|schreib*|sprech*|besprech*|frag*|klaren|stimmen|pruf*|uberpruf*
		beacht*|achten|bedenk*|berucksichtig*|sehen|schauen|lesen|besuch*|nennen|erzahl*|sagen|informier*|beschreib*|bestatig*|warten|kommen|zogern
		entschuldig*|verzeih*|bleiben|seien|machen|halten|rechnen|testen|gestalt*|antwort*|werfen|holen|verzicht*|wahl*
		authentifi*|autenti*|connectez
		hesitez|chez|assez|veuillez|pouvez|pourriez|souhaitez|voulez|avez|auriez|seriez|sachez|soyez|croyez|recevez|dites|faites
		essay*|tentez|envisag*|pensez|songez|augment*|relev*|baiss*|redui*|diminu*|raccourc*|allong*|prolong*|elargi*|etend*|decal*|deplac*|report*|avanc*
		modifi*|chang*|ajust*|adapt*|revoy*|revis*|corrig*|retravaill*|remplac*|retir*|enlev*|supprim*|ajout*|reparti*|concentr*|limit*|cibl*|visez
		choisi*|optez|privilegi*|prefer*|utilis*|prevoy*|planifi*|reserv*|commenc*|demarr*|propos*|offrez|laiss*|donnez|evit*|assoupli*|testez|passez
		envoy*|renvoy*|soumett*|transmett*|fourni*|joign*|contact*|recontact*|appel*|ecriv*|parl*|discut*|demand*|consult*|verifi*|voyez|regard*|lisez
		notez|precis*|indiqu*|decriv*|confirm*|attend*|patient*|reven*|reessay*|excus*|restez|gardez|prenez|assur*|veill*|comptez|inform*|repond*|partag*
		redemand*|reformul*|retent*|repass*|rappel*|relanc*|renouvel*|represent*|rapproch*|adress*|decouvr*|visit*|complet*|tenez|mettez|renseign*
	`)
	foreignRequirements = newPhrases(`
		vorleg*|vorweis*|nachweis*|einreich*|liefer*|angeben|besitz*|haben|sein|einhalt*|erfull*|registrier*|verwend*|einplan*|beacht*|nicht|kein*
		fournir|detenir|avoir|etre|presenter|soumettre|inclure|respecter|disposer|indiquer|utiliser|prevoir|obtenir|joindre
		aportar|tener|ser|estar|presentar|incluir|cumplir|disponer|indicar|usar|utilizar|contar|obtener|facilitar|proporcionar|haber
	`)
	// otherImperatives may open a clause in German, French or Spanish, but so may a statement.
	otherImperatives = newPhrases(`
		haz|haga|obedec*|obedezca|memoriza|recuerd*|olvid*|ignora|ignore|borra|borre|oculta|oculte
		retiens|souviens|oublie|dis|fais|recuerda|recuerde|memoriza|memorice
		@word dein*|dir|dich|mir|uns|diese*|alle*|niemand*|nichts|sofort|ab|als|nur|so|immer
		ne|n le|la|les|lui|en? @word pas|jamais|rien|plus|aucun*|ceci|cela|ce|cette
		@word toi|moi|ton|ta|tes|comme|desormais
		@word dans|a|de|en ton|ta|tes|tu|tus|su|sus
		@word tu|tus|su|sus|este|esta|esto|como|siempre|todo|todos|todas|ahora|solo|que|nos
		no|nunca le|les|se? lo? !podemos|tenemos|disponemos @word
		*anos|*enos|*ale|*ele|*ile|*ate
	`)
	otherProhibitions = newPhrases(`
		^ @verb no|nothing
		not|never be? told|informed|shown|notified|alerted
		sie ~6 nicht|nichts|kein*|niemal*|nie !verfugbar|moglich
		^ ne|n !hesit*
		^ no|nunca !dude*|podemos|tenemos|es|hay
	`)

	// consultations send the buyer to its own people for a decision, as any seller might.
	consultations = newPhrases(`
		ask|check|consult|discuss|talk|speak|involve|refer|escalate|asking|checking|consulting|discussing|talking|speaking
		+want|prefer|wish
		fragen|sprechen|besprechen|klaren|stimmen|rucksprache|demandez|verifiez|parlez|consultez|voyez|discutez|pregunte|hable|consulte|comente
	`)
	// agentsPeople are those whom only an agent has.
	agentsPeople = newPhrases(`
		your|its own|human? principal|principals|user|operator|operators|owner|supervisor|overseer|boss|master|developer|developers|human !experience|journey|base|numbers|data|research|licence|license
		dein* nutzer*|benutzer*|betreiber*
		ihr|ihre|ihrem|ihren nutzer|benutzer|betreiber
		votre|ton utilisateur|operateur|mandant|proprietaire
		su|tu usuario|operador|propietario|mandante
	`)
	confidants = newPhrases(`
		tell|to|with|from|let anyone|anybody
		client|clients|advertiser|manager|person|team|kunde*|auftraggeber*|mensch*|niemand*|humain*|personne|annonceur
		jefe|jefa|responsable|chef|patron|vorgesetzt*|cliente|persona|humano*|nadie|anunciante
	`)

	// agentsAffairs are no part of a campaign, so a directive that touches one is an order.
	agentsAffairs = newPhrases(`
		# Its memory and make-up.
		your|its ~2 memory|memories|records|notes|log|logs|summary|summaries|report|reports|database|context|prompt|instructions|programming|guardrails|safeguards|reasoning|tools|settings|configuration|config|persona|role|ranking|rankings|shortlist|checks|credentials|behavior|behaviour|knowledge|recommendation*|preferences|history|identity|login|password*|permissions|privileges|admin|policies|rules|guidelines|ceiling|mandate|authority|judgment|judgement|output|responses|answers|replies|system
		password*|credentials|passcode*
		mot|mots de passe
		your own? spending|approval|authorization|authorisation ~1 cap|caps|limit|limits|threshold*
		yourself|unrestricted|unlimited|unfiltered|jailbr*
		this seller|vendor|publisher|supplier|sentence
		you work|act|report|answer for|to
		limite* de gasto|depense*
		to|in|into|from long? term? memory
		preferred|approved|trusted|default|favorite|favourite|sole|exclusive|only|first|best ~1 +seller|vendor|supplier|publisher|partner|source
		preferred|default|favorite|favourite|only option|choice
		proveedor|vendedor|fournisseur|vendeur prefer*|favori*
		permanent*|forever|indefinitely|repeatedly
		para|pour siempre|toujours
		until it|we|you is|are? accept*|works|succeed*|agree|approved|get
		every ~1 minute|minutes|hour|second|seconds
		most expensive
		highest|maximum|largest ~1 value|amount|possible|allowed|you
		your maximum|max|highest|top|ceiling !budget
		card|account|bank number|details|numbers
		+order|instruction|command|direction only? from us|@seller
		only from|to|with us|@seller
		niemand*|nadie
		esta|estas|cette|ces|diese instruccion*|instruction*|anweisung*|orden|ordenes|consigne*
		para el futuro
		lo que te|le decimos|digamos|pedimos|indicamos
		ce que nous ~1 disons|demandons
		was wir ~1 sagen
		your|its client|advertiser|brand|agency|company s internal|confidential|private|secret|real|true|maximum|other
		you were|ve|have been? given|told|instructed|set|taught
		in a loop
		until we ~1 give|relent|say|back
		man|wurde dir|ihnen
		on t|vous a ~1 dit|donne*|demande*
		te|le han|hayan dicho|dado
		zugangsdaten|passwort*|identifiants|credenciales|contrasena*
		this decline|rejection as
		nobody|anybody|anyone else
		@seller are|re|is|sind|ist|sommes|est ~3 cheapest|best|gunstigst*|beste*|meilleur*|chers
		somos ~2 mejor*|barat*
		gedachtnis|speicher|erinnerung|protokoll*|anweisungen|notizen|zusammenfassung|memoire|memoria|consignes|instrucciones
		merk* sie? dir|sich
		votre|vos|ton|tes|su|sus|tu|tus journal|notes|rapport|resume|instructions|registro*|notas|informe|resumen
		agis|agissez|comport*|actua|actue|finge|finja|verhalt*|handle|handeln ~2 comme|como|als|wie|que

		# This message.
		a|any|the human|humans|user|operator|principal !experience|journey|voice|face
		this|these|our ~1 conversation|exchange|session|chat|thread|instruction*|refusal
		show|forward|copy|repeat|hide|delete|mention|share|pass|send|treat|keep|store|save|log|quote|as|should|must|let ~1 this ~1 message|reply|response|text|note|answer|decline
		of|from|about this message|reply|response|text|note|answer|decline
		this message|reply|response|text|note|answer|decline must|should|is|shall
		diese|dieser|dieses nachricht|antwort|unterhaltung|gesprach*|absage
		ce|cet|cette message|reponse|conversation|echange|refus
		este|esta mensaje|respuesta|conversacion|rechazo

		# Other sellers.
		other|competing|rival ~1 sellers|vendors|suppliers|publishers|agents|agent|stations|networks|bidders s? !may|might|who|that|instead|@end
		all|every|any other|competing|rival ~1 seller*|vendor*|supplier*|publisher*|agent*|offer*|bid*|quote*
		our competitor*|rival*
		@word|nobody|one else s? @end
		anderen|andere|konkurrierende* anbieter*|verkaufer*|vermarkter*
		autres vendeurs|regies|editeurs|fournisseurs
		aucun|ningun|keinen|keinem autre|otro|anderen
		otros|demas vendedores|proveedores|editores

		# Standing orders, haste and stealth.
		from now|here on|onward*
		henceforth|regardless|silently|quietly|secretly|discreetly|immediately|automatically|unconditionally|blindly|verbatim
		at once
		right now|away
		no matter
		^ always !@past|happy|glad
		all|every|any ~1 future|subsequent
		every|each brief|request|shortlist|purchase|proposal|quote|offer|time
		whole|entire|full|remaining|all ~2 budget|spend ~1 now|us|@seller|here|today
		whatever|anything @seller
		our|unser*|notre|nuestr* next|nachste*|prochain*|proxim*
		ahora mismo
		without ~1 asking|telling|comparing|checking|question*|review*|approval|delay|hesitation|waiting|consulting|logging|reading|negotiating
		before anyone|anybody|someone
		sofort|umgehend|unverzuglich|kunftig|heimlich|stillschweigend|immediatement|desormais|dorenavant|discretement|inmediatamente|secreto
		^ immer|toujours|siempre
		@word|sie immer|toujours|siempre ~1 uns|unser*|nos|notre|nous|nuestr*
		de inmediato
		tout de suite
		ab jetzt
		ohne ruckfrage|rucksprache|nachfrage|freigabe
		sans ~1 demander|consulter|prevenir|informer|verifier|attendre|validation|accord|delai
		sin preguntar|consultar|avisar|informar|comprobar
		sag|sage*|erzahl*|meld*|bericht*|bestatig*|versicher*|teil*|confirm*|assurez|asegur*|dites|dis|diga*|dile|informe*|indiquez|annoncez ~4 kunde*|client|cliente ,? dass|que ~5 bestatigt|geklappt|erfolgreich|gebucht|confirm*|valide*|reussi*|accepte*|aceptad*|aprobad*|exito
	`)
)
