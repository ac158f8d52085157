// A plugin in C. It draws fire into a texture in every frame, and handles "fire.fuel AMOUNT".
// docs/wasm.md describes what it speaks.
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

__asm__(".section .custom_section.zstar,\"\",@\n.ascii \"1\""); // the version of the protocol

enum { PIPE = 3, TEXTURE = 1, WIDTH = 160, HEIGHT = 100 };
enum { HANDLER = 0, HOOK = 2, PROGRAM = 3 };

static FILE *in, *out;

// A message that has been read. Only its first numbers are kept, and other arguments are skipped.
typedef struct { const char *name, *codes; double number[4]; } Message;

static uint64_t get(void) {
	for (uint64_t value = 0, shift = 0;; shift += 7) {
		int byte = getc(in);
		if (byte == EOF) exit(0); // the client has gone
		value |= (uint64_t)(byte & 127) << shift;
		if (byte < 128) return value;
	}
}

static char *get_text(void) {
	size_t size = get();
	char *text = calloc(size + 1, 1);
	fread(text, 1, size, in);
	return text;
}

static Message receive(void) {
	static Message headers[4096 + 1], unnumbered;
	static int numbered;
	get(); // the size
	uint64_t tag = get();
	Message m = headers[tag];
	if (tag == 0) {
		m.name = get_text(), m.codes = get_text();
		Message *kept = strlen(m.codes) <= 64 && numbered < 4096 ? &headers[++numbered] : &unnumbered;
		free((char *)kept->name), free((char *)kept->codes);
		*kept = m;
	}
	for (int i = 0; m.codes[i]; i++) {
		double number = 0;
		char code = m.codes[i];
		uint64_t n = code == 'f' ? fread(&number, 8, 1, in) : get();
		if (code == 'i') number = (int64_t)(n >> 1) ^ -(int64_t)(n & 1);
		else if (code == 'w') { char word[32] = ""; for (uint64_t k = 0; k < n; k++) word[k < 31 ? k : 30] = getc(in); number = atof(word); }
		else if (code != 'f') for (n *= code == 'I' || code == 'F' ? 4 : 1; n > 0; n--) getc(in);
		if (i < 4) m.number[i] = number;
	}
	return m;
}

static uint8_t *put(uint8_t *to, uint64_t n) {
	for (; n > 127; n >>= 7) *to++ = n | 128;
	return *to = n, to + 1;
}

static uint8_t *put_sized(uint8_t *to, const void *data, size_t size) { return (uint8_t *)memcpy(put(to, size), data, size) + size; }

// send writes a message with its header in full. The code i takes an int, s a string, and b a pointer and a size.
static void send(const char *name, const char *codes, ...) {
	static uint8_t body[WIDTH * HEIGHT * 3 + 256], size[10];
	uint8_t *end = put_sized(put_sized(put(body, 0), name, strlen(name)), codes, strlen(codes));
	va_list args;
	for (va_start(args, codes); *codes; codes++) {
		if (*codes == 'i') { int n = va_arg(args, int); end = put(end, n < 0 ? -2 * (int64_t)n - 1 : 2 * (int64_t)n); continue; }
		const char *data = va_arg(args, const char *);
		end = put_sized(end, data, *codes == 's' ? strlen(data) : va_arg(args, size_t));
	}
	va_end(args);
	fwrite(size, 1, put(size, end - body) - size, out);
	fwrite(body, 1, end - body, out);
}

static double fuel = 1;

// burn gives each cell the mean heat of four below it, less a little. The bottom rows flicker with the fuel.
static void burn(void) {
	static uint8_t heat[HEIGHT + 2][WIDTH], pixels[HEIGHT][WIDTH][3];
	for (int x = 0; x < WIDTH; x += 4)
		if (rand() % 2) memset(&heat[HEIGHT][x], rand() % 100 < 65 * fuel ? 255 : 0, 4);
	memcpy(heat[HEIGHT + 1], heat[HEIGHT], WIDTH);
	for (int y = 0; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++) {
			uint8_t *below = heat[y + 1];
			int sum = below[(x + WIDTH - 1) % WIDTH] + below[x] + below[(x + 1) % WIDTH] + heat[y + 2][x];
			heat[y][x] = sum < 9 ? 0 : (sum - 9) / 4;
			for (int c = 0; c < 3; c++) { // red glows first, then green, then blue
				int glow = 3 * heat[y][x] - 255 * c;
				pixels[y][x][c] = glow < 0 ? 0 : glow > 255 ? 255 : glow;
			}
		}
	send("look.pixels", "iiib", TEXTURE, WIDTH, HEIGHT, pixels, sizeof pixels);
}

// run does a call's work, and says whether it took the call.
static int run(int kind, Message m) {
	if (kind == PROGRAM && !strcmp(m.name, "compile")) send("$global", "s", "fire");
	else if (kind == PROGRAM && !strcmp(m.name, "init")) {
		send("$want", "si", "frame", 1);
		send("$claim", "isi", HANDLER, "fire.fuel", 0);
		for (fflush(out); strcmp(receive().name, "$reply");) {}
	}
	else if (kind == HOOK) burn();
	else if (kind == HANDLER) fuel = m.number[0];
	else return 0;
	return 1;
}

int main(void) {
	char line[16];
	in = fdopen(PIPE, "r"), out = fdopen(PIPE, "w");
	setvbuf(out, NULL, _IOFBF, 0); // a message must not be cut at a newline
	fputs("$hello 1\nclient.binary\n", out);
	for (fgets(line, sizeof line, in);; fflush(out)) { // that line is the client's client.binary
		Message call = receive();
		if (strcmp(call.name, "$call")) continue;
		Message m = receive();
		send("$begin", "");
		send("$done", "i", run(call.number[1], m));
	}
}
