// A guest that uses all of version 1 of the protocol, and logs what the client tells it.
// It stands for the modules that people have built. Do not change it to make a test pass.
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>

__asm__(".section .custom_section.zstar,\"\",@\n.ascii \"1\"");

static FILE *in, *out;

typedef struct { char name[129], codes[65]; } Header;
typedef struct { Header header; long long number[8]; char text[512]; } Message;

static uint64_t get(void) {
	for (uint64_t value = 0, shift = 0;; shift += 7) {
		int byte = getc(in);
		if (byte == EOF) exit(0);
		value |= (uint64_t)(byte & 127) << shift;
		if (byte < 128) return value;
	}
}

#define APPEND(...) snprintf(m.text + strlen(m.text), sizeof m.text - strlen(m.text), __VA_ARGS__)

static Message receive(void) {
	static Header headers[4097];
	static int numbered;
	get();
	uint64_t tag = get(), n;
	if (tag == 0) {
		tag = ++numbered;
		fread(headers[tag].name, 1, get(), in);
		fread(headers[tag].codes, 1, get(), in);
	}
	Message m = {headers[tag]};
	APPEND("%s", m.header.name);
	double f;
	float single;
	int32_t whole;
	for (int i = 0; m.header.codes[i]; i++) switch (m.header.codes[i]) {
		case 'i': n = get(), APPEND(" %lld", m.number[i % 8] = (int64_t)(n >> 1) ^ -(int64_t)(n & 1)); break;
		case 'f': fread(&f, 8, 1, in), APPEND(" %.3f", f); break;
		case 'F': for (n = get(); n--;) fread(&single, 4, 1, in), APPEND(" %gF", single); break;
		case 'I': for (n = get(); n--;) fread(&whole, 4, 1, in), APPEND(" %dI", whole); break;
		case 'b': for (n = get(); n--;) APPEND(" %02x", getc(in)); break;
		default: for (n = get(), APPEND(" '"); n--;) APPEND("%c", getc(in)); APPEND("'");
	}
	return m;
}

static uint8_t *put(uint8_t *to, uint64_t n) {
	for (; n > 127; n >>= 7) *to++ = n | 128;
	return *to = n, to + 1;
}

static uint8_t *put_text(uint8_t *to, const char *text) { return (uint8_t *)stpcpy((char *)put(to, strlen(text)), text); }

// The code i takes a long long, f a double, s a string, and F three doubles.
static void send(const char *name, const char *codes, ...) {
	uint8_t body[1024], size[10], *end = put_text(put_text(put(body, 0), name), codes);
	va_list args;
	for (va_start(args, codes); *codes; codes++) {
		if (*codes == 'i') { int64_t n = va_arg(args, long long); end = put(end, (uint64_t)n << 1 ^ (uint64_t)(n >> 63)); }
		if (*codes == 'f') end = (uint8_t *)memcpy(end, &(double){va_arg(args, double)}, 8) + 8;
		if (*codes == 's') end = put_text(end, va_arg(args, char *));
		if (*codes == 'F') for (int i = (*end++ = 3); i--;) end = (uint8_t *)memcpy(end, &(float){va_arg(args, double)}, 4) + 4;
	}
	fwrite(size, 1, put(size, end - body) - size, out);
	fwrite(body, 1, end - body, out);
}

static void call(Message head);

// answer waits for a reply, and runs the calls that are nested in the question.
static Message answer(int logged) {
	for (;;) {
		fflush(out);
		Message m = receive();
		if (!strcmp(m.header.name, "$call")) call(m);
		if (strcmp(m.header.name, "$reply")) continue;
		if (logged) send("$log", "s", m.text);
		return m;
	}
}

static long long first;

static void call(Message head) {
	Message m = receive();
	char line[600];
	send("$begin", "");
	snprintf(line, sizeof line, "kind %lld order %lld: %s", head.number[1], head.number[2], m.text);
	send("$log", "s", line);
	long long outcome = 1;
#define ON(text) else if (!strcmp(m.header.name, text))
	if (0) {}
	ON("compile") send("$global", "s", "frozen");
	ON("init") {
		const char *names[] = {"work", "inner", "drop", "quit", "object"};
		for (int i = 0; i < 5; i++) send("$claim", "isi", 0LL, names[i], 0LL), answer(i > 2);
		send("$claim", "isi", 1LL, "offered", 0LL), answer(1);
		send("$want", "si", "key", 1LL), send("$want", "si", "unknown", 1LL), send("$want", "si", "unload", 1LL), send("$want", "si", "commit", 1LL);
	}
	ON("work") {
		send("object", "iiF", 7LL, 1LL, 1.0, 2.0, 3.0);
		send("$query", ""), send("pose", "i", 7LL), answer(1);
		send("$query", ""), send("pose", "i", 8LL), answer(1);
		send("$query", ""), send("objects", ""), answer(1);
		send("$emit", ""), send("inner", "i", 5LL), answer(1);
		send("$invoke", ""), send("offered", "s", "x"), answer(1);
		send("$function", ""), send("absent", ""), answer(1);
		send("$ids", ""), first = answer(0).number[0];
		send("object", "iiF", first, 1LL, 0.0, 0.0, 0.0);
		send("$send", ""), send("worked", "if", 1LL, 0.5);
		send("$send", "i", 1LL), send("perhaps", "");
		send("$due", "f", 0.04);
		send("$fail", "s", "a fault");
		uint32_t random;
		getentropy(&random, 4), fflush(out);
		printf("date %lld, random %u, file %d\n", (long long)time(NULL), random, fopen("/etc/passwd", "r") != NULL);
	}
	ON("frame") send("$due", "f", -1.0);
	ON("commit") send("$want", "si", "commit", 0LL);
	ON("drop") send("$release", "i", first), send("$yield", "is", 0LL, "work");
	ON("quit") send("$stop", "s", "it has had enough");
	ON("unload") send("$send", ""), send("gone", "");
	ON("work2") { send("$done", "is", 1LL, "a cause"); return; }
	else outcome = strcmp(m.header.name, "strange") != 0;
	send("$done", "i", outcome);
}

int main(void) {
	char line[16];
	in = fdopen(3, "r"), out = fdopen(3, "w");
	setvbuf(out, NULL, _IOFBF, 0);
	fputs("$hello 1\nclient.binary\n", out);
	for (fgets(line, sizeof line, in);; fflush(out)) {
		Message m = receive();
		if (!strcmp(m.header.name, "$call")) call(m);
		else if (!strcmp(m.header.name, "$start") || strstr(m.text, "$describe 'object' ")) puts(m.text);
	}
}
