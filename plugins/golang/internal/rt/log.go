package rt

import (
	"fmt"
	"log"
	"path"
	"runtime"
	"strings"
	"sync"
	"time"
	"weak"
)

// addLog gives the plugin a standard logger of its own, which writes to its output. It has
// every logger take the time from the plugin's clock, and the place from its source.
func (m *Machine) addLog(o map[string]any) {
	std := log.New(machineOutput{m}, "", log.LstdFlags)
	addMethods(o, "log", std)
	o["log.Default"] = func() *log.Logger { return std }
	o["log.Output"] = func(_ int, text string) error { return m.log(std, text) }
	o["(*log.Logger).Output"] = func(l *log.Logger, _ int, text string) error { return m.log(l, text) }
	for name, after := range map[string]func(text string){
		"Print": func(string) {},
		"Panic": func(text string) { Raise(text) },
		"Fatal": func(text string) { exit("fatal error: log.Fatal: " + strings.TrimSuffix(text, "\n")) },
	} {
		write := func(l *log.Logger, text string) {
			_ = m.log(l, text) // these functions have no error
			after(text)
		}
		o["log."+name] = func(a ...any) { write(std, fmt.Sprint(a...)) }
		o["log."+name+"ln"] = func(a ...any) { write(std, fmt.Sprintln(a...)) }
		o["log."+name+"f"] = func(format string, a ...any) { write(std, fmt.Sprintf(format, a...)) }
		o["(*log.Logger)."+name] = func(l *log.Logger, a ...any) { write(l, fmt.Sprint(a...)) }
		o["(*log.Logger)."+name+"ln"] = func(l *log.Logger, a ...any) { write(l, fmt.Sprintln(a...)) }
		o["(*log.Logger)."+name+"f"] = func(l *log.Logger, format string, a ...any) { write(l, fmt.Sprintf(format, a...)) }
	}
}

type machineOutput struct{ m *Machine }

func (o machineOutput) Write(text []byte) (int, error) { return o.m.print(string(text)) }

// log writes one entry, with the heading that the logger's flags ask for.
func (m *Machine) log(l *log.Logger, text string) error {
	flags, now, heading := l.Flags(), time.Now(), ""
	if m.Now != nil {
		now = m.Now()
	}
	if flags&log.LUTC != 0 {
		now = now.UTC()
	}
	if flags&log.Ldate != 0 {
		heading = now.Format("2006/01/02 ")
	}
	if flags&log.Lmicroseconds != 0 {
		heading += now.Format("15:04:05.000000 ")
	} else if flags&log.Ltime != 0 {
		heading += now.Format("15:04:05 ")
	}
	if caller := m.caller.Load(); flags&(log.Lshortfile|log.Llongfile) != 0 && caller != 0 {
		site := m.sites[caller-1]
		if flags&log.Lshortfile != 0 {
			site.File = path.Base(site.File)
		}
		heading += fmt.Sprintf("%s:%d: ", site.File, site.Line)
	}
	if flags&log.Lmsgprefix != 0 {
		text = heading + l.Prefix() + text
	} else {
		text = l.Prefix() + heading + text
	}
	// One logger's writer may call another, so each has a lock of its own.
	key := weak.Make(l)
	lock, known := m.logging.LoadOrStore(key, new(sync.Mutex))
	if !known {
		runtime.AddCleanup(l, m.logging.Delete, any(key))
	}
	lock.(*sync.Mutex).Lock()
	defer lock.(*sync.Mutex).Unlock()
	_, err := l.Writer().Write([]byte(strings.TrimSuffix(text, "\n") + "\n"))
	return err
}
