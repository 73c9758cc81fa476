package engine_test

import (
	"fmt"
	"log"

	"github.com/sesame/sesame/engine"
)

func Example() {
	game, err := engine.FindGame("lower-48")
	if err != nil {
		log.Fatal(err)
	}
	start, err := game.Deal(engine.Seed{}).Start()
	if err != nil {
		log.Fatal(err)
	}
	table := engine.NewTable(start)
	for _, text := range []string{"d", "w-f", "undo", "resign"} {
		action, err := engine.ParseAction(text)
		if err == nil {
			err = table.Do(action)
		}
		fmt.Printf("%s: %v, %v\n", text, table.Status(), err)
	}
	// Output:
	// d: playing, <nil>
	// w-f: playing, no foundation takes 4D
	// undo: playing, <nil>
	// resign: resigned, <nil>
}
