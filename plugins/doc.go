// Package plugins is the top folder for code that runs in a guest process, and for the client's
// side of that. It imports runtime and sdk. The package itself has the table of engines.
//
//	host     the client's side: it starts guests, and routes messages, frames and input to them
//	sandbox  starts and confines a process
//	golang   the engine for Go source
//	wasm     the engine for WebAssembly modules
//	script   the engine for Tengo
//	glsl     the guest that checks shaders and writes them anew
//	codec    the guest that decodes sound with C libraries
//	std      the plugins that ship in the client, as source
package plugins
