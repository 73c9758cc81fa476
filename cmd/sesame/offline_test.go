package main

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sesame/sesame/engine"
)

type answer struct {
	status   int
	out, err string
}

// pipeTo runs a command line on some standard input.
func pipeTo(t *testing.T, in, commandLine string) answer {
	var out, err strings.Builder
	status := run(t.Context(), strings.Fields(commandLine), streams{strings.NewReader(in), &out, &err})
	return answer{status, out.String(), err.String()}
}

// outputOf is pipeTo for a call that must succeed.
func outputOf(t *testing.T, in, commandLine string) string {
	t.Helper()
	a := pipeTo(t, in, commandLine)
	if a.status != exitSuccess {
		t.Fatalf("%s: %+v", commandLine, a)
	}
	return a.out
}

type solvedDeal struct {
	Seed, ID, Verdict, Grade, Cause string
	Line                            engine.Line
	Positions                       int
}

func solvedDeals(t *testing.T, out string) (deals []solvedDeal) {
	t.Helper()
	for line := range strings.Lines(out) {
		var d solvedDeal
		if err := json.Unmarshal([]byte(line), &d); err != nil {
			t.Fatalf("%v in %q", err, line)
		}
		deals = append(deals, d)
	}
	return deals
}

func TestDealSolveVerify(t *testing.T) {
	deals := outputOf(t, "", "deal --game lucas --seed fe --count 4")
	solved := outputOf(t, deals, "solve --json --positions 20000 --workers 3")
	if alone := outputOf(t, deals, "solve --json --positions 20000 --workers 1 -"); alone != solved {
		t.Errorf("one worker gives\n%s\nand three give\n%s", alone, solved)
	}
	var seeds []string
	for _, d := range solvedDeals(t, solved) {
		seeds = append(seeds, strings.TrimLeft(d.Seed, "0"))
	}
	if got := strings.Join(seeds, ", "); got != "fe, ff, 100, 101" {
		t.Errorf("got %s", got)
	}

	file := filepath.Join(t.TempDir(), "solved.jsonl")
	if err := os.WriteFile(file, []byte(solved), 0o600); err != nil {
		t.Fatal(err)
	}
	if a := pipeTo(t, "", "verify "+file); a.status != exitSuccess || !strings.Contains(a.err, "No faults") || !strings.Contains(a.out, "moves win") {
		t.Errorf("got %+v", a)
	}
	forged := strings.Replace(solved, `"line":"`, `"line":"r `, 1)
	if a := pipeTo(t, forged, "verify"); a.status != exitFailure || !strings.Contains(a.err, ": illegal move 1 (r)") || strings.Count(a.out, "\n") != 3 {
		t.Errorf("got %+v", a)
	}
}

func TestSolveOptions(t *testing.T) {
	deal := strings.Replace(outputOf(t, "", "deal --game lucas --seed 1"), "{", `{"id":"<mine>",`, 1)
	plain := solvedDeals(t, outputOf(t, deal, "solve --json"))[0]
	out := outputOf(t, deal, "solve --json --shorten --grade")
	outputOf(t, out, "verify")
	if short := solvedDeals(t, out)[0]; len(short.Line) >= len(plain.Line) || short.Grade == "" || plain.Grade != "" || short.ID != "<mine>" {
		t.Errorf("got %+v, and without the flags %+v", short, plain)
	}

	t.Setenv("SESAME_POSITIONS", "10")
	if again := solvedDeals(t, outputOf(t, out, "solve --json"))[0]; again.Verdict != "unknown" || again.Positions > 10 || again.Line != nil || again.Grade != "" {
		t.Errorf("solved again with 10 positions, it gives %+v", again)
	}
	if a := pipeTo(t, deal, "solve --positions 1000000"); !strings.HasPrefix(a.out, "deal 1, Lucas: winnable") ||
		!strings.HasSuffix(a.out, plain.Line.String()+"\n") || !strings.Contains(a.err, "20.7% to 100.0%") || strings.Contains(a.err, "\r") {
		t.Errorf("got %+v", a)
	}
}

func TestSolveAndVerifyAfterPlayedMoves(t *testing.T) {
	deal := outputOf(t, "", "deal --game lucas --seed 1")
	win := solvedDeals(t, outputOf(t, deal, "solve --json"))[0].Line
	for _, played := range []engine.Line{win[:60], win} {
		field := `"played":"` + played.String() + `"`
		out := outputOf(t, strings.Replace(deal, "{", "{"+field+",", 1), "solve --json")
		if !strings.Contains(out, field) || !strings.Contains(out, `"verdict":"winnable","line":"`) {
			t.Errorf("got %s", out)
		}
		outputOf(t, out, "verify")
		outputOf(t, outputOf(t, out, "simulate --json --level 2"), "verify")
		if a := pipeTo(t, strings.Replace(out, field, `"played":""`, 1), "verify"); a.status != exitFailure {
			t.Errorf("the rest of the line wins from the opening too: %+v", a)
		}
	}
}

func TestSolveGivesTheCauseOfALoss(t *testing.T) {
	played := `{"played":"` + strings.TrimSpace(strings.Repeat("d ", 64)) + `",`
	lost := strings.Replace(outputOf(t, "", "deal --game forty-thieves --seed 1"), "{", played, 1)
	solved := outputOf(t, lost, "solve --json")
	d := solvedDeals(t, solved)[0]
	if d.Verdict != "unwinnable" || !strings.HasPrefix(d.Cause, "No pile can ever be emptied") {
		t.Fatalf("got %+v", d)
	}
	if text := outputOf(t, lost, "solve"); !strings.HasSuffix(text, " positions)\n"+d.Cause+"\n") {
		t.Errorf("got %q, want the cause on a line of its own", text)
	}
	if again := solvedDeals(t, outputOf(t, solved, "solve --json --positions 1"))[0]; again.Verdict != "unknown" || again.Cause != "" {
		t.Errorf("solved again with one position, it gives %+v", again)
	}
}

func TestSolveGoesOnAfterAWrongDeal(t *testing.T) {
	deal := outputOf(t, "", "deal --game lucas")
	a := pipeTo(t, deal+"{}\n"+deal, "solve --json --positions 10")
	if a.status != exitFailure || len(solvedDeals(t, a.out)) != 2 || !strings.Contains(a.err, "line 2: this is not a deal") {
		t.Errorf("got %+v", a)
	}
}

// interrupter stands for a person who presses Ctrl-C on seeing the first result.
type interrupter struct {
	strings.Builder
	interrupt func()
}

func (w *interrupter) Write(p []byte) (int, error) {
	w.interrupt()
	return w.Builder.Write(p)
}

func TestInterruptWhileWaitingForInput(t *testing.T) {
	deal := outputOf(t, "", "deal --game lucas --seed 1")
	for command, in := range map[string]string{"solve": deal, "verify": outputOf(t, deal, "solve --json")} {
		silent, end := io.Pipe()
		ctx, interrupt := context.WithCancel(t.Context())
		out, err := interrupter{interrupt: interrupt}, strings.Builder{}
		status := run(ctx, []string{command}, streams{io.MultiReader(strings.NewReader(in), silent), &out, &err})
		end.Close()
		if status != exitFailure || !strings.Contains(out.String(), "Lucas") || !strings.Contains(err.String(), "interrupted") {
			t.Errorf("%s: got %d, %q and %q", command, status, &out, &err)
		}
	}
}

func TestOfflineRefusals(t *testing.T) {
	for commandLine, want := range map[string]answer{
		"deal":                        {status: exitWrongCall, err: "--game"},
		"deal --game spider":          {status: exitWrongCall, err: "choose from lower-48"},
		"deal --game lucas --seed x":  {status: exitWrongCall, err: "is not a seed"},
		"deal --game lucas --count 0": {status: exitWrongCall, err: "at least 1"},
		"solve --positions 0":         {status: exitWrongCall, err: "at least 1"},
		"solve --workers 0":           {status: exitWrongCall, err: "from 1 to"},
		"solve one two":               {status: exitWrongCall, err: "two"},
		"solve absent.txt":            {status: exitFailure, err: "absent.txt"},
		"solve":                       {status: exitFailure, err: "holds no deal"},
		"verify":                      {status: exitFailure, err: "nothing to verify"},
	} {
		if a := pipeTo(t, "", commandLine); a.status != want.status || a.out != "" || !strings.Contains(a.err, want.err) {
			t.Errorf("%s: got %+v, want %+v", commandLine, a, want)
		}
	}
}
