package wire

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/shared"
)

// Limits on text, in characters.
const (
	MaxName = 24
	MaxChat = 200
	// MaxPassword is for the game's password and the remote console's.
	MaxPassword = 64
	MaxTicket   = 64
)

// A server that refuses a guest for one of these gives its text as the reason.
var (
	ErrNeedPassword  = errors.New("this game needs a password")
	ErrWrongPassword = errors.New("that is not this game's password")
)

// Message is one reliable message, with one field set. All but a Chunk travel as
// JSON, and keys that a reader does not know are ignored.
type Message struct {
	// From a client. Hello comes first.
	Hello   *Hello   `json:"hello,omitempty"`
	Player  *Player  `json:"player,omitempty"`
	Ready   *Ready   `json:"ready,omitempty"`
	Command *Command `json:"command,omitempty"`
	Fetch   *Fetch   `json:"fetch,omitempty"`

	// From a server. Welcome comes first.
	Welcome *Welcome `json:"welcome,omitempty"`
	Level   *Level   `json:"level,omitempty"`
	// Models are the characters by index. An empty Asset is one that has left play.
	Models        []Asset        `json:"models,omitempty"`
	Scenery       *Scenery       `json:"scenery,omitempty"`
	SceneryChange *SceneryChange `json:"scenery_change,omitempty"`
	Scores        *Scores        `json:"scores,omitempty"`
	Rescore       *Rescore       `json:"rescore,omitempty"`
	Notice        *Notice        `json:"notice,omitempty"`
	Reply         *Reply         `json:"reply,omitempty"`
	Overlay       *Overlay       `json:"overlay,omitempty"`
	// Log is a line for makers, which belongs in the console alone.
	Log string `json:"log,omitempty"`
	// Saved is for the host's own player.
	Saved *Saved `json:"saved,omitempty"`
	// Commands replaces the list in Welcome, since scripts bring their own.
	Commands []CommandHelp `json:"commands,omitempty"`
	// Rewound is what the last shot was tested against, for a player who asked.
	Rewound *Sketch `json:"rewound,omitempty"`
	// Outlines are the entities near a host who asked.
	Outlines []Outline `json:"outlines,omitempty"`
	// Manifest and Chunks answer a Fetch.
	Manifest *Manifest `json:"manifest,omitempty"`
	Chunk    *Chunk    `json:"-"`
}

// Hello asks to join.
type Hello struct {
	Version int    `json:"version"`
	Schema  Schema `json:"schema"`
	Player  Player `json:"player"`
	// Token is a secret that only the host's own player has.
	Token string `json:"token,omitempty"`
	// Password is for a server that asks for one.
	Password string `json:"password,omitempty"`
	// Ticket is a secret of up to MaxTicket bytes by which a guest who drops gets their score and team back.
	Ticket string `json:"ticket,omitempty"`
	// Spectator asks to watch, and so needs no player's place.
	Spectator bool `json:"spectator,omitempty"`
}

// Player is how a player wants to appear.
type Player struct {
	Name string `json:"name"`
	// Colour is red, green and blue. Black leaves the choice to the server.
	Colour [3]uint8 `json:"colour"`
	// Model is the hash of one of the server's models, or "" for its default.
	Model string `json:"model,omitempty"`
	// Hitboxes asks for a Rewound message after each shot.
	Hitboxes bool `json:"hitboxes,omitempty"`
	// Outlines asks for those a few times a second. Only the host gets them.
	Outlines bool `json:"outlines,omitempty"`
	// Away says that a menu hides the game. That pauses it for a host who is alone.
	Away bool `json:"away,omitempty"`
}

// Ready says that a client has loaded a level, and wants a character in it.
type Ready struct {
	Level uint8 `json:"level"`
}

// Command is a console command for the server, already cut into words.
type Command struct {
	Words []string `json:"words"`
}

// Reply is output from the server's console.
type Reply struct {
	Lines []string `json:"lines,omitempty"`
	// Errors are the lines that say why a command failed.
	Errors []string `json:"errors,omitempty"`
	// Done is the number of the client's commands that have now taken effect.
	Done int `json:"done"`
}

// Welcome lets a client in.
type Welcome struct {
	Version int    `json:"version"`
	Schema  Schema `json:"schema"`
	// Host is set for the host's own player.
	Host bool `json:"host,omitempty"`
	// Commands lists what can be asked of the server.
	Commands []CommandHelp `json:"commands"`
}

// CommandHelp describes one of the server's commands or variables.
type CommandHelp struct {
	Name  string `json:"name"`
	Usage string `json:"usage,omitempty"`
	Help  string `json:"help"`
}

// Level starts a map. Its Number marks the datagrams that belong to it.
type Level struct {
	Number uint8 `json:"number"`
	Map    Asset `json:"map"`
	// Catalogue is what the numbers of weapons, props and sounds refer to. Its Name
	// is the hash of its declarations alone.
	Catalogue Asset `json:"catalogue"`
	// Reloaded is set where a saved file restarted the map, with everybody in place.
	Reloaded bool `json:"reloaded,omitempty"`
}

// Asset names a map or a character. The hash identifies it; the name says where
// on the search path to look.
type Asset struct {
	Name string `json:"name"`
	Hash string `json:"hash"`
	// Monster marks a character that players may not choose.
	Monster bool `json:"monster,omitempty"`
}

// Scenery is the state of a level's lights and area portals.
type Scenery struct {
	// Styles holds the pattern of each light style, up to the last in use.
	Styles        []string `json:"styles"`
	ClosedPortals []int32  `json:"closed_portals,omitempty"`
	// Leak is the way out of a map that is not sealed, to be drawn as a line.
	Leak []mgl32.Vec3 `json:"leak,omitempty"`
}

// SceneryChange brings a Scenery up to date.
type SceneryChange struct {
	// Styles are those that have changed, and ClosedPortals all that are closed.
	Styles        []LightStyle `json:"styles,omitempty"`
	ClosedPortals []int32      `json:"closed_portals,omitempty"`
}

// LightStyle is the pattern of one style.
type LightStyle struct {
	Style   uint8  `json:"style"`
	Pattern string `json:"pattern"`
}

// Saved names the save that a game wrote or loaded last.
type Saved struct {
	Name string `json:"name"`
	// Asked is set where it has just been written by command, and so wants a picture.
	Asked bool `json:"asked,omitempty"`
}

// Overlay replaces all that the server's scripts show on a player's HUD.
type Overlay struct {
	Widgets []shared.Widget `json:"widgets,omitempty"`
}

// Notice is text to show.
type Notice struct {
	Kind shared.Notice `json:"kind"`
	Text string        `json:"text"`
}

// Outline is an entity's box, and the centres of those that it uses and removes.
type Outline struct {
	Label   string       `json:"label"`
	Min     mgl32.Vec3   `json:"min"`
	Max     mgl32.Vec3   `json:"max"`
	Solid   bool         `json:"solid,omitempty"`
	Trigger bool         `json:"trigger,omitempty"`
	Uses    []mgl32.Vec3 `json:"uses,omitempty"`
	Kills   []mgl32.Vec3 `json:"kills,omitempty"`
}

// Encode returns the message as it travels.
func (m Message) Encode() []byte {
	if m.Chunk != nil {
		return m.Chunk.encode()
	}
	data, _ := json.Marshal(m) // nothing in a Message can fail to encode
	return data
}

// DecodeMessage reads a message. A Hello or Welcome that it accepts is of this
// Version and has a usable Schema.
func DecodeMessage(data []byte) (Message, error) {
	if chunk, ok := decodeChunk(data); ok {
		return Message{Chunk: chunk}, nil
	}
	var m Message
	// A wrong version is the better explanation of whatever else is wrong.
	err := json.Unmarshal(data, &m)
	switch {
	case m.Hello != nil && m.Hello.Version != Version:
		return Message{}, versionError(Version, m.Hello.Version)
	case m.Welcome != nil && m.Welcome.Version != Version:
		return Message{}, versionError(m.Welcome.Version, Version)
	}
	if err == nil && m.Hello != nil {
		err = m.Hello.Schema.Check()
	}
	if err == nil && m.Welcome != nil {
		err = m.Welcome.Schema.Check()
	}
	if err != nil {
		return Message{}, fmt.Errorf("unreadable message: %w", err)
	}
	return m, nil
}

func versionError(host, guest int) error {
	return fmt.Errorf("the host speaks protocol %d and the guest %d: update the older Footfall", host, guest)
}
