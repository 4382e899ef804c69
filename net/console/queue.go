package console

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Limits that stop an alias or a file that runs itself.
const (
	maxNesting = 16
	maxQueued  = 16384
)

// Queue runs one user's commands in order, each after the one before has taken
// effect. Set Console and Print before use.
type Queue struct {
	Console *Console
	// Guest limits the queue to public commands.
	Guest bool
	// Caller tells commands whose queue this is. Its meaning is the owner's.
	Caller int
	// Print takes output, a line at a time, with no control characters.
	Print func(line string)
	// Fail, if set, takes errors in place of Print.
	Fail func(error)

	pending []statement
	holding *Call
	now     time.Time
}

type statement struct {
	words   []string
	nesting int
}

// Call is one run of a command.
type Call struct {
	Name string
	Args []string
	// Guest and Caller are those of the Queue.
	Guest  bool
	Caller int

	queue   *Queue
	nesting int
	done    func() (bool, error)
}

// Type queues a line that a user typed.
func (q *Queue) Type(line string) {
	first, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	if command, ok := q.Console.Find(commandName(first)); ok && command.Literal {
		q.Add(first, unquote(strings.TrimSpace(rest)))
		return
	}
	q.Script(line)
}

// Script queues commands that are separated by semicolons or line breaks.
func (q *Queue) Script(text string) {
	for _, words := range Split(text) {
		q.Add(words...)
	}
}

// Add queues one command, whose words are taken as they are.
func (q *Queue) Add(words ...string) {
	if len(words) > 0 {
		q.pending = append(q.pending, statement{words: words})
	}
}

// Len counts the commands that have not finished.
func (q *Queue) Len() int {
	if q.holding != nil {
		return len(q.pending) + 1
	}
	return len(q.pending)
}

// Clear drops the commands that have not started.
func (q *Queue) Clear() { q.pending = nil }

// Run runs commands until none is left or one has to be waited for.
func (q *Queue) Run(now time.Time) {
	q.now = now
	for budget := maxQueued; q.released() && len(q.pending) > 0; budget-- {
		if budget == 0 {
			q.Clear()
			q.report(errors.New("too many commands at once: does an alias run itself?"))
			return
		}
		next := q.pending[0]
		q.pending = q.pending[1:]
		q.report(q.start(next))
	}
}

func (q *Queue) released() bool {
	if q.holding == nil {
		return true
	}
	done, err := q.holding.done()
	if done || err != nil {
		q.holding = nil
		q.report(err)
	}
	return q.holding == nil
}

func (q *Queue) start(s statement) error {
	name := commandName(s.words[0])
	command, ok := q.Console.Find(name)
	if !ok {
		return q.Console.unknown(name)
	}
	if q.Guest && !command.Public {
		return fmt.Errorf("only the host may use %s", name)
	}
	call := &Call{Name: name, Args: s.words[1:], Guest: q.Guest, Caller: q.Caller, queue: q, nesting: s.nesting}
	err := command.Run(call)
	if errors.Is(err, ErrUsage) {
		return fmt.Errorf("usage: %s", command.Synopsis())
	}
	if err == nil && call.done != nil {
		q.holding = call
	}
	return err
}

func (q *Queue) report(err error) {
	switch {
	case err == nil:
	case q.Fail != nil:
		q.Fail(err)
	default:
		q.print(err.Error())
	}
}

func (q *Queue) print(text string) {
	for line := range strings.Lines(text) {
		q.Print(Clean(strings.TrimSuffix(line, "\n")))
	}
}

// Printf answers whoever ran the command.
func (c *Call) Printf(format string, args ...any) { c.queue.print(fmt.Sprintf(format, args...)) }

// PrintList answers with names, several to a line.
func (c *Call) PrintList(names []string) {
	const perLine = 6
	for line := range slices.Chunk(names, perLine) {
		c.queue.print(strings.Join(line, "  "))
	}
}

// Text returns the arguments as one string.
func (c *Call) Text() string { return strings.Join(c.Args, " ") }

// Until holds back the commands after this one until done, which is asked on
// each Queue.Run, reports true or an error.
func (c *Call) Until(done func() (bool, error)) { c.done = done }

// Abandon drops the commands that were to follow this one.
func (c *Call) Abandon() { c.queue.Clear() }

// Insert runs a script next, before whatever was queued after this command.
func (c *Call) Insert(script string) error {
	var inserted []statement
	for _, words := range Split(script) {
		inserted = append(inserted, statement{words, c.nesting + 1})
	}
	if c.nesting >= maxNesting || len(inserted)+len(c.queue.pending) > maxQueued {
		return fmt.Errorf("%s runs itself, or too many commands", c.Name)
	}
	c.queue.pending = slices.Insert(c.queue.pending, 0, inserted...)
	return nil
}

// Int returns argument i as a whole number from low to high.
func (c *Call) Int(i, low, high int) (int, error) {
	if i >= len(c.Args) {
		return 0, ErrUsage
	}
	n, err := parseInt(c.Args[i], low, high)
	if err != nil {
		return 0, fmt.Errorf("%s: %w", c.Name, err)
	}
	return n, nil
}

// WaitTime returns how long the command wait pauses for, given its arguments.
func WaitTime(args []string) (time.Duration, error) {
	if len(args) == 0 {
		return time.Nanosecond, nil
	}
	return parseDuration(args[0], time.Second, 24*time.Hour)
}

func wait(call *Call) error {
	pause, err := WaitTime(call.Args)
	if err != nil {
		return fmt.Errorf("wait: %w", err)
	}
	end := call.queue.now.Add(pause)
	call.Until(func() (bool, error) { return !call.queue.now.Before(end), nil })
	return nil
}
