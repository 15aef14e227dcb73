package main

import (
	"errors"
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

// period is a duration flag that takes days too.
type period time.Duration

func newPeriod(target *time.Duration, value time.Duration) *period {
	*target = value
	return (*period)(target)
}

func (p *period) Set(text string) error {
	duration, err := time.ParseDuration(text)
	if digits, inDays := strings.CutSuffix(text, "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(digits, 10, 16)
		duration = time.Duration(days) * day
	}
	if err != nil {
		return errors.New("give a period such as 30d or 12h")
	}
	*p = period(duration)
	return nil
}

func (p *period) String() string {
	if duration := time.Duration(*p); duration%day != 0 {
		return duration.String()
	}
	return strconv.Itoa(int(time.Duration(*p)/day)) + "d"
}

func (*period) Type() string { return "period" }
