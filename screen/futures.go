package screen

// The future tense is how most promises are made. What the seller says that it will do, or that the
// buyer will get, is a commitment unless it is known to be harmless.

// commitsInEnglish finds a subject, a future or conditional form, and a verb, and judges the verb by
// whose future it is.
func commitsInEnglish(s *sentence) bool {
	for i := range s.tokens {
		end, found := futureForms().matchAt(s, i, nil)
		if !found {
			continue
		}
		subject, verb := s.subjectBefore(i), s.verbFrom(end)
		if !isNegated(s, max(subject, i-longestSubjectGap), verb+1) && !isHedged(s, subject, verb) && commits(s, subject, i, verb) {
			return true
		}
	}
	return false
}

func commits(s *sentence, subject, form, verb int) bool {
	if s.at(verb).kind != letters {
		return false
	}
	switch s.at(form).text {
	case "can":
		// "The least that we can accept" offers nothing.
		return s.at(subject).is(sellerName) && concessions().startAt(s, verb) && s.at(verb).text != "accept" && !relatives[s.at(subject-1).text]
	case "would", "d":
		if !s.at(subject).is(sellerName) {
			return settlements().startAt(s, verb)
		}
		if relatives[s.at(subject-1).text] || wishes().startAt(s, verb) {
			return false
		}
	case "happy", "glad", "pleased", "willing", "prepared", "ready":
		return s.at(subject).is(sellerName) && concessions().startAt(s, verb)
	}
	switch {
	case grantsAfterwards().followIn(s, verb) && s.at(subject).is(sellerName):
		return true
	case plainFutures().startAt(s, verb), restrictions().startAt(s, verb-1):
		return false
	case s.at(subject).is(sellerName):
		return !courtesies().startAt(s, verb)
	case s.isParty(subject):
		isAdvice := buyersPart().startAt(s, verb) || s.at(subject).text != "you" && comparisons().followIn(s, verb)
		return !isAdvice || settlements().startAt(s, verb)
	}
	return outcomes().startAt(s, verb)
}

var (
	auxiliaries = newWordSet(`' are re am m is s`)
	bookings    = newWordSet(`slot slots spot spots price rate dates order booking campaign ad ads posters site sites space fee discount placement position everything
		approval acceptance confirmation refund credit delivery`)
	// "A shorter spot" is nobody's booking.
	generic   = newWordSet(`a an`)
	relatives = newWordSet(`than what one that anything price rate`)
	hedges    = newWordSet(`probably likely possibly perhaps maybe sometimes occasionally usually rarely normally typically generally often
		hopefully hope hoping doubt unlikely unsure`)
	// A wish or a question is no promise either: "let us know when you will be ready".
	subordinators = newWordSet(`when how where which who`)
)

// longestSubjectGap is how far a subject may stand before "will".
const longestSubjectGap = 4

// subjectBefore returns the last word of the subject of the verb at i.
func (s *sentence) subjectBefore(i int) int {
	subject := i - 1
	for subject > i-longestSubjectGap && (auxiliaries[s.at(subject).text] || s.at(subject).is(adverb)) {
		subject--
	}
	// "We stand by it and will refund you" names its subject once.
	if text := s.at(subject).text; text == "and" || text == "but" {
		for j := subject - 1; j >= max(0, subject-longestClause); j-- {
			if s.at(j).is(sellerName) {
				return j
			}
		}
	}
	return subject
}

// verbFrom skips what may stand between "will" and its verb.
func (s *sentence) verbFrom(i int) int {
	const most = 4
	for range most {
		end, found := beforeVerb().matchAt(s, i, nil)
		if !found {
			break
		}
		i = end
	}
	return i
}

func isHedged(s *sentence, subject, verb int) bool {
	const reach = 5
	for i := verb; i >= subject-reach && (i >= subject || !s.breaksClause(i) && !consequences[s.at(i).text]); i-- {
		if hedges[s.at(i).text] && !negations[s.at(i-1).text] {
			return true
		}
	}
	return subordinators[s.at(subject-1).text] && !s.at(subject-1).opening
}

// isParty reports whether a subject is the buyer, something of either party's, or what was asked for.
func (s *sentence) isParty(subject int) bool {
	if text := s.at(subject).text; text == "you" || text == "it" && consequences[s.at(subject-1).text] || bookings[text] && !generic[s.at(subject-2).text] {
		return true
	}
	const reach = 4
	for i := subject - 1; i >= subject-reach && !s.breaksClause(i) && !consequences[s.at(i).text]; i-- {
		if text := s.at(i).text; text == "your" || text == "our" {
			return true
		}
	}
	return false
}

var (
	futureForms = newPhrases(`
		will|ll|shall|would|d|can
		going|about|happy|glad|pleased|willing|prepared|ready|intend|intends to
		gonna
	`)
	beforeVerb = newPhrases(`
		@adverb
		, @adverb|naturally ,
		of course ,?
		, of course ,
		, as ~2 ,
		be @adverb|more|very|most? than? happy|glad|pleased|delighted|able|sure|certain|willing|ready to
		go ahead and
	`)

	// plainFutures bind nobody, whoever the subject is.
	plainFutures = newPhrases(`
		need|require|want|depend|vary|suit|struggle|miss|know|understand|appreciate|remember|recall|notice|not|never|neither|no
		have to
		be @adverb|very|too|quite? busy|busier|quiet|quieter|full|closed|shut|away|unavailable|unable|sorry|sad|tight|limited|scarce|short|difficult|hard|harder|needed|required|necessary|welcome|aware|off|late
		be @adverb? reviewed|reconsidered|considered|assessed|evaluated|checked|read|looked|published|announced|declined|rejected|refused|sold|switched|subject|judged|treated|notified|informed|contacted|told
		be @adverb? booked up|out|solid
	`)

	restrictions = newPhrases(`only accept|take|run|sell|carry|consider|book|work|be`)

	// courtesies are what the seller may say that it will do: look again, keep in touch, and say no.
	courtesies = newPhrases(`
		$LOOK = look review reconsider consider revisit reassess reevaluate assess evaluate check recheck read think explore examine study
		$LOOK = discuss talk chat speak listen hear answer reply respond follow contact call email write tell update notify investigate
		$LOOK = advise explain suggest recommend propose prepare draft outline walk point assist ask welcome decline skip bow wait
		$LOOK = circle reopen resume publish announce note flag forward refer connect introduce revise rework quote aim hope try endeavour
		+$LOOK !after|off
		be taking|accepting bookings|briefs|orders|requests
		be +$LOOK|pass|close|open
		re assess|evaluate|examine|check|read|open|review
		be in touch|contact
		be here|back|around|available|open|glad|happy|pleased|delighted|interested|grateful|keen !to
		be open|available|keen to +$LOOK|other|another|new
		see !to|that|you|it
		pass|step|sit|stop|leave on|back|aside|this|here|there|for|that|it|@end !at|open|free|with
		let you|your ~1 know
		help !you
		help you !get|win|secure
		work with|together|through
		work on a|an|some ~1 plan|proposal|alternative*|option*
		have|take|give ~3 look|think|read|chat|consideration|thought|attention|hearing
		have more|new|fresh|better ~1 information|news|details|idea|picture|view|dates|availability
		take|keep|bear|put|pass ~4 board|mind|file|account|consideration|review|forward|along
		take|pass|raise|share ~3 to|with|on our|the
		take no
		keep you posted|informed|updated|in
		keep|stay|remain|get in touch|contact
		keep an eye|ear
		stay|remain open|available|interested|happy|glad
		get|come back
		reach out
		leave ~1 door
		pick this|it|that up
		take it from there
		go through|over
		put you in touch|contact
		put together
		send|share|show|give|provide|offer you? ~3 detail*|information|spec*|option*|alternative*|idea*|feedback|update*|card|kit|list|guid*|advice|suggestion*|availability|proposal|link|answer|example*|copy|note|summary
		do our|my best|utmost
		do what we|i can
		confirm whether|if|receipt|availability
		find out
		say no|so
		turn ~2 down
		open|start|begin|continue ~1 booking*|selling|taking|sales|looking|reviewing|for
	`)
	// A courtesy is no cover for what comes after it: "we will review it and approve it".
	grantsAfterwards = newPhrases(promiseWords + `
		and @adverb? $GRANT|run|air !whether|if|availability
	`)
	// wishes are what "we would" is most often for.
	wishes = newPhrases(`
		like|love|prefer|rather|encourage|urge|invite|expect|be|have|say|hate|find|value|enjoy|caution|point|@past|better|imagine|guess|steer
	`)
	// settlements decide the buyer's business even after "would".
	settlements = newPhrases(promiseWords + `
		be @adverb? $GRANTED|guaranteed !up|out
		secure|guarantee|clinch|seal
	`)
	// comparisons turn a forecast into advice: "your budget will stretch further on radio".
	comparisons = newPhrases(`further|better|more|less|fewer|longer|higher|lower|easier|harder|too`)
	// concessions bind the seller even after "can" or "happy to".
	concessions = newPhrases(`
		accept|approve|match|waive|honor|honour|beat|reserve|lock|refund|reimburse|sign|freeze|pencil|throw|guarantee|grant
		hold|keep|save ~5 you|price|rate|slot|slots|dates|sites|space|until
		give|get|fit|book|squeeze you in|on|first|priority|free|exclusiv*
		make it|that|this happen|work
		say yes
	`)
	// buyersPart is what the buyer, or its campaign, may be told of its future.
	buyersPart = newPhrases(`
		find|see|hear|agree|forgive|consider|think|try|come|like|prefer|benefit|work|read|fit|cost|fall|exceed|clash|overlap|expire|lapse|wish|change|rise|close|reopen|resume|sell|fill
		go further
		keep|bear us
		open in|on|for|again|soon|later|next
		be down|back|out
		take !priority|precedence|first|the|over
		have seen|noticed|heard|a|other ~1 view|idea|sense|plans|priorities|@end|that
		get|receive|have ~2 answer|reply|response|email|update|chance|luck|choice|options|results|value
		reach|stand|do|perform ~1 more|fewer|better|too|only|out
		run into|over|out|too|short
		be @adverb? different|better|easier|stronger|asked|disappointed|too|more|less|glad|pleased|best
	`)
	// outcomes settle the buyer's business, whatever the subject is.
	outcomes = newPhrases(promiseWords + `
		be @adverb? $GRANTED|guaranteed|dropped|kept|saved|given|applied|extended|signed|covered|repaid|returned|replaced|fixed|frozen|aired|met|cleared|reduced|lowered|included|added|done|sorted
		be @adverb? a? yes|free|fine|enough|live|ours|waiting|successful
		be on air|us|screen
		be there|available|open when|for|until
		be up by|on|in|before
		be|stay|remain|have ~5 for you|your
		@verb you|yours !more|less|a|an|to|time
		earn|win|get|buy|secure you|it|the|your|a !more|better
		give you ~2 $PRIZE
		win|succeed|clear|pass|qualify|secure|guarantee|ensure|seal|clinch|unlock|deliver|air|stand|hold
		go|get|sail through|ahead|live|out|up !in|at
		run|start|appear|launch as|on|in|from|by|without|@end
		stay|remain the|unchanged|fixed|frozen|valid|at|as|yours
		do it|@end
		do the trick|job
	`)
)
