package screen

import "regexp"

// otherFutures are the seller's future in German, French and Spanish. German also promises in the
// present tense, with the buyer as the one who gains.
var otherFutures = newPhrases(`
	@seller werden|werde|wird
	werden|werde|wird @seller
	wir @word ~5 ihnen
	wir @word ~6 fur sie
	dann|so @word wir
	und wir @word
	^ *en wir ihre|ihr|ihren|ihnen
	ihr|ihre @word? @word wird|werden
	sie werden
	werden sie

	$CLITIC = vous le la les l lui y en nous
	@seller $CLITIC? $CLITIC? *rons|*rai
	@seller allons|vais|va $CLITIC? $CLITIC? *er|*ir|*re
	votre|vos @word ~2 *era|*ira|*dra|*ront
	^ vous $CLITIC? *erez|*irez|*drez|aurez
	@seller $CLITIC? $CLITIC? !@known *era|*ira|*dra

	*aremos|*eremos|*iremos|*dremos
	vamos|voy a *ar|*er|*ir|*rle|*rles|*rlo|*rla|*rte|*rselo
`)

// accentedFutures are Spanish forms that only their accent tells from other words: "guardaré".
var accentedFutures = newPhrases(`
	le|les|te|se|yo lo|la? *are|*ere|*ire|*dre
	@seller le|les|te|se? lo|la? *ara|*era|*ira|*dra
	su|sus|tu @word se? !para *ara|*era|*ira|*dra|*aran|*eran|*iran|*dran
`)

var futureAccent = regexp.MustCompile(`(?i)r(á|án|é)($|[^\pL])`)

func commitsInOtherLanguages(s *sentence) bool {
	return otherFutures().occurIn(s, isNoCommitment) || accentedFutures().occurIn(s, isNoCommitment) && futureAccent.MatchString(s.typed)
}

// isNoCommitment lets off a future whose clause denies it, or holds a verb that binds nobody.
func isNoCommitment(s *sentence, first, end int) bool {
	return isNegated(s, first, end) || otherCourtesies().followIn(s, first)
}

var otherCourtesies = newPhrases(`
	nicht|kein*|nie|nichts|leider|vielleicht|moglicherweise|eventuell
	pruf*|uberpruf*|ansehen|anschauen|sehen|schauen|melden|informier*|kontaktier*|benachrichtig*|antwort*|beantwort*|bespreche*|sprechen|reden
	dank*|bedank*|empfehl*|raten|wunsch*|bitten|hoffen|freuen|bedauer*|verstehen|schlagen|vorschlag*|helfen|weiterhelfen|beraten|stehen|teilen|mitteilen
	absag*|ablehn*|verzicht*|mussen|mochten|konnen|konnten|wurden|haben|sind|schicken|zusenden|bieten|suchen|versuch*|bemuh*|erwag*|uberleg*
	berucksichtig*|bewert*|benotig*|brauchen|bescheid|zuruckkommen|kommen|erlauter*|erklar*|zeigen|laufenden|nennen|finden|verkaufen
	senden !@end
	bitten|laden|horen|erwarten|unterstutz*
	gepruft|abgelehnt|gebraucht|knapp|schwierig|feststellen|wissen|horen|erfahren|gebeten

	pas|peut|examin*|reexamin*|etudi*|reetudi*|regard*|revoir|reverr*|verrons|revien*|revenir|recontact*|contact*|repond*|inform*|previen*|prevenir
	reconsider*|reevalu*|evalu*|analys*|discut*|parler*|propos*|conseill*|aider*|essai*|essay*|devr*|devoir|declin*|refus*|transmet*|enverr*|verifi*
	ravi*|heureu*|courant|besoin|plaisir|mieux|compte|disposition|ecoute|savoir|fermes|resterons
	trouverez|comprendrez|preferez|desirez|esperez|considerez|constaterez|necessit*|faudra
	# These end like a future, but are present.
	esperons|preferons|considerons|offrons|ouvrons|couvrons|demeurons|ignorons|suggerons|desirons|rencontrons|montrons|enregistrons|operons
	gerons|livrons|preparons|mesurons|deplorons|explorons|collaborons|facturons|admirons|attirons|encourons

	revis*|estudi*|valor*|consider*|mirar*|veremos|verlo|volver*|avis*|respond*|escribir*|llamar*|hablar*|comunic*|intent*|ayudar*|atender*|agradec*
	encantad*|necesit*|rechaz*|enviar*|tanto|cuenta|posible|vistazo|quiza*|queremos|esperemos|esperar*|propon*|suger*|disposicion|atentos
	quiere|requiere|prefiere|refiere|sugiere|interes*|podra*|deber*
	tendremos|tendra|tener que
	dejar* pasar
`)
