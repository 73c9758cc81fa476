// Package words writes times, days and counts for people, as the browser client does.
package words

import (
	"fmt"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Clock writes a game's time to the second, as 4:07 or 1:04:07.
func Clock(ms int64) string {
	seconds := ms / 1000
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// Day writes 2026-03-25 as Wednesday 25 March. Anything else comes back as it is.
func Day(day string) string {
	date, err := time.Parse(time.DateOnly, day)
	if err != nil {
		return day
	}
	return date.Format("Monday 2 January")
}

// Number writes 12345 as 12,345.
func Number(n int) string { return message.NewPrinter(language.English).Sprint(n) }

// Count writes a number with a noun whose plural ends in s.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + " " + noun + "s"
}

// Ordinal writes a rank as 1st, 2nd or 11th.
func Ordinal(n int) string {
	if last := n % 10; last >= 1 && last <= 3 && n%100/10 != 1 {
		return Number(n) + []string{"st", "nd", "rd"}[last-1]
	}
	return Number(n) + "th"
}
