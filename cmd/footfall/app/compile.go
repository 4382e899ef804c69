package app

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"

	"footfall/assets/mapc"
)

type compileCommand struct {
	Source string `arg:"" name:"file.map"`
	Out    string `arg:"" name:"out.bsp"`
	Fast   bool   `help:"Rougher light, in much less time."`
}

type compileReport struct {
	mapc.Stats
	Leaked   bool     `json:"leaked"`
	Warnings []string `json:"warnings"`
}

// Run compiles, with progress and warnings on standard error.
func (c compileCommand) Run(p *program) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	result, err := mapc.Build(ctx, c.Source, c.Out, mapc.Options{Fast: c.Fast, Files: p.library.Files(), Progress: progressLine(p.Stderr)})
	if err != nil {
		return err
	}
	for _, warning := range result.Warnings {
		p.warn(warning)
	}
	return p.print(compileReport{result.Stats, result.Leak != nil, append([]string{}, result.Warnings...)})
}

// progressLine gives each stage a line that grows by a dot for each twentieth,
// which reads as well in an editor's log as in a terminal.
func progressLine(w io.Writer) func(stage string, done, total int) {
	const width = 20
	current, dots := "", 0
	return func(stage string, done, total int) {
		if stage != current {
			current, dots = stage, 0
			fmt.Fprintf(w, "%-12s", stage)
		}
		for ; dots < width && dots*total <= done*width-total; dots++ {
			fmt.Fprint(w, ".")
			if dots == width-1 {
				fmt.Fprintln(w)
			}
		}
	}
}

// WriteText implements report.
func (r compileReport) WriteText(w io.Writer) {
	fmt.Fprintf(w, "%s, profile %s, %d bytes: %d entities, %d brushes, %d faces, %d lights, %d clusters that see %.0f%% of the map\n",
		r.Format, r.Profile, r.Bytes, r.Entities, r.Brushes, r.Faces, r.Lights, r.Clusters, r.Visible*100)
}
