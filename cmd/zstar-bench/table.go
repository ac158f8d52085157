package main

import "fmt"

// target is a bound on a ratio or a figure. The zero value is none.
type target struct {
	text  string
	holds func(float64) bool
}

func atMost(limit float64) target {
	return target{fmt.Sprintf("at most %g", limit), func(v float64) bool { return v <= limit }}
}

func atLeast(limit float64) target {
	return target{fmt.Sprintf("at least %g", limit), func(v float64) bool { return v >= limit }}
}

func (t target) judge(value float64) string {
	if t.holds != nil && !t.holds(value) {
		return t.text + ": MISSED"
	}
	return t.text
}

func printRow(work, ours, reference, ratio, target string) {
	fmt.Printf("| %-52s | %-10s | %-29s | %-16s | %-12s |\n", work, ours, reference, ratio, target)
}

// cost prints how many times the reference's time ours is.
func cost(work string, ours float64, reference string, theirs float64, t target) {
	printRow(work, seconds(ours), reference+" "+seconds(theirs), number(ours/theirs)+"x the time", t.judge(ours/theirs))
}

// rate prints how many times the reference's rate ours is, from their times.
func rate(work string, ours float64, reference string, theirs float64, t target) {
	printRow(work, seconds(ours), reference+" "+seconds(theirs), number(theirs/ours)+"x the rate", t.judge(theirs/ours))
}

// space prints how many times the reference's size ours is, from their bytes.
func space(work string, ours float64, reference string, theirs float64, t target) {
	printRow(work, number(ours/megabyte)+" MB", reference+" "+number(theirs/megabyte)+" MB", number(ours/theirs)+"x the size", t.judge(ours/theirs))
}

// amount prints a figure that has no reference.
func amount(work string, value float64, unit string, t target) {
	printRow(work, number(value)+unit, "", "", t.judge(value))
}

func number(v float64) string {
	switch {
	case v >= 10 || v == 0:
		return fmt.Sprintf("%.0f", v)
	case v >= 2:
		return fmt.Sprintf("%.1f", v)
	}
	return fmt.Sprintf("%.2f", v)
}

func seconds(s float64) string {
	switch {
	case s >= 1:
		return number(s) + " s"
	case s >= 1e-3:
		return number(s*1e3) + " ms"
	case s >= 2e-6:
		return number(s*1e6) + " µs"
	}
	return number(s*1e9) + " ns"
}
