package pick

import "github.com/zstar-go/zstar/runtime/client"

var pickEvent = &client.Event{
	Name: "pick", Help: "when the user clicks in the world.",
	Args: `struct {
		// Action is "click", or "miss" for a click on nothing. With hovering turned
		// on by hud.pick, it is also "hover" and "leave".
		Action string
		Object int
		// Point is where the object was hit, in the world.
		Point Vec3
	}`,
}

var (
	pickedNotice    = &client.Spec{Name: "hud.picked", Format: "i[nf", Args: "object point", Help: "says where an object was [clicked](hud.md#picking)."}
	missedNotice    = &client.Spec{Name: "hud.missed", Format: "#", Help: "says that a click hit nothing."}
	hoveredNotice   = &client.Spec{Name: "hud.hovered", Format: "i[nf", Args: "object point", Help: "says where the mouse points at an object."}
	unhoveredNotice = &client.Spec{Name: "hud.unhovered", Format: "i", Args: "object", Help: "says that the mouse has left an object."}
)
