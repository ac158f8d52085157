// Package runtime is the top folder for the client's core and its devices: whatever holds for
// every message, and names none. It imports only sdk.
//
//	client    servers, the order of their messages, the table of messages and the frame loop
//	scene     the world as plain data; stage holds changes until they apply
//	world     opens a socket, a file or a command as a stream of messages
//	asset     origins, the URL policy, downloads and the cache
//	format    turns files into meshes and pictures; shape has the built-in meshes
//	render    draws a scene with OpenGL
//	window    the window, its input and the offscreen context
//	audio     the mixer, the sound card and the conversation with a decoder
//	ui        the view, its camera, input events, 2D drawing and fonts
//	console   the message scroll
//	settings  the user's settings file
//	disk      safe writes, and watching for saves
package runtime
