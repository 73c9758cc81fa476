package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"text/tabwriter"
)

// results holds each figure's value in each round.
type results struct {
	names  []string
	values map[string][]float64
}

func (r *results) add(value float64, format string, args ...any) {
	name := fmt.Sprintf(format, args...)
	if r.values == nil {
		r.values = map[string][]float64{}
	}
	if r.values[name] == nil {
		r.names = append(r.names, name)
	}
	r.values[name] = append(r.values[name], value)
	fmt.Fprintf(os.Stderr, "%10.2f  %s\n", value, name)
}

func (r *results) print(w io.Writer, title string) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\n%s\tmedian\tleast\tmost\n", title)
	for _, name := range r.names {
		v := slices.Sorted(slices.Values(r.values[name]))
		fmt.Fprintf(table, "  %s\t%.2f\t%.2f\t%.2f\n", name, (v[(len(v)-1)/2]+v[len(v)/2])/2, v[0], v[len(v)-1])
	}
	_ = table.Flush()
}
