package console

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestOutputNeverWaitsAndAccountsForEveryLine(t *testing.T) {
	const count = 30_000
	reader, writer := io.Pipe()
	out := NewOutput(writer, DroppedLines)
	for i := range count {
		fmt.Fprintf(out, "%099d\n", i)
	}
	lost := make(chan int, 1)
	go func() {
		lost <- out.Close()
		_ = writer.Close()
	}()
	text, _ := io.ReadAll(reader)
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	kept := len(lines) - 1
	for i, line := range lines[:kept] {
		if line != fmt.Sprintf("%099d", i) {
			t.Fatalf("line %d is %q", i, line)
		}
	}
	if lines[kept]+"\n" != DroppedLines(count-kept) || kept < 10_000 || <-lost != 0 {
		t.Errorf("after %d lines came %q", kept, lines[kept])
	}
}

func TestClosingGivesUpOnAReaderThatTakesNothing(t *testing.T) {
	reader, writer := io.Pipe()
	defer func() { _ = reader.Close() }()
	out := NewOutput(writer, DroppedLines)
	fmt.Fprint(out, "one\ntwo\n")
	if lost := out.Close(); lost != 2 {
		t.Errorf("%d lines were lost", lost)
	}
}
