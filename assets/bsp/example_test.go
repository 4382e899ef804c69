package bsp_test

import (
	"fmt"
	"log"

	"footfall/assets"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
)

func ExampleLoad() {
	files := assets.NewPath() // Add puts a game folder, PAK or PK3 on it
	files.AddFS("built-in", builtin.FS())
	m, err := bsp.Load(files, "courtyard")
	if err != nil {
		log.Fatal(err)
	}
	start, yaw := m.Spawn()
	cluster := m.Leaves[m.LeafAt(start)].Cluster
	fmt.Println(m.Name, "plays by the rules of", m.Profile.Name)
	fmt.Println("the start faces", yaw, "and can see itself:", m.Visible(cluster).Has(cluster))
	// Output:
	// courtyard plays by the rules of footfall
	// the start faces 90 and can see itself: true
}

func ExampleParseEntities() {
	entities, _ := bsp.ParseEntities(`{ "classname" "func_door" "Speed" "200" }`)
	fmt.Println(entities[0].Class(), entities[0].Get("speed"))
	// Output: func_door 200
}
