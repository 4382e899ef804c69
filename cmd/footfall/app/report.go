package app

import (
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"
)

// report is a subcommand's result: JSON by its tags, or else text.
type report interface {
	// WriteText writes lines in which tabs separate columns.
	WriteText(w io.Writer)
}

func (p *program) print(r report) error {
	if p.JSON {
		return json.NewEncoder(p.Stdout).Encode(r)
	}
	columns := tabwriter.NewWriter(p.Stdout, 0, 0, 2, ' ', 0)
	r.WriteText(columns)
	if err := columns.Flush(); err != nil {
		return fmt.Errorf("cannot print: %w", err)
	}
	return nil
}
