package main

import (
	"strings"
	"testing"
)

func TestARowJudgesItsMedian(t *testing.T) {
	frames := func(ready float64, times ...float64) *trial {
		t := &trial{}
		for _, ms := range times {
			t.reports = append(t.reports, report{Frame: ms, Ready: ready, Work: ms / 100})
		}
		return t
	}
	for _, c := range []struct {
		row  row
		q    float64
		want string
	}{
		{row{speedUp: 14, trial: frames(0, 9, 4, 3)}, 60, "\t4.00\tQ/15.0\tQ/14 met\t"},
		{row{speedUp: 14, trial: frames(0, 4, 6)}, 60, "\t5.00\tQ/12.0\tQ/14 MISSED\t"},
		{row{speedUp: 14, trial: frames(0, 4)}, 0, "\t4.00\t\t\t"},
		{row{speedUp: 3, trial: frames(20, 24)}, 60, "\tQ/2.5\tQ/3 MISSED\t1.20 times"},
		{row{speedUp: 20, flags: "--renderer gpu", trial: frames(400, 400)}, 60, "\t4.00\tQ/15.0\tQ/20 MISSED\t"},
	} {
		var got strings.Builder
		if c.row.print(&got, c.q); !strings.Contains(got.String(), c.want) {
			t.Errorf("%q lacks %q", got.String(), c.want)
		}
	}
}

func TestAMissingProgramIsNamed(t *testing.T) {
	s := suite{program: "no-such-program", shared: t.TempDir(), rounds: 1}
	var out strings.Builder
	if err := s.run(&out, nil); err == nil || !strings.Contains(err.Error(), s.program) || !strings.Contains(out.String(), "no corpus") {
		t.Errorf("it printed %q and returned %v", out.String(), err)
	}
}
