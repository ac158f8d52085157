package script

import (
	"slices"
	"sync"

	"github.com/d5/tengo/v2"
	"github.com/d5/tengo/v2/parser"
)

// machines calls Tengo functions from Go. A call that starts inside another needs
// a virtual machine of its own.
type machines struct {
	globals *globals
	pool    *pool
	// cutShort reports whether the client has given up on its call.
	cutShort func() bool
	// stoppedAt tells the client where that call was.
	stoppedAt func(stack []string)

	mu            sync.Mutex
	idle, running []*tengo.VM
	// aborts counts the calls of abort.
	aborts int
}

// call returns f's result. If the call is cut short, which the client reports, the
// result and the error are both nil.
func (ms *machines) call(f tengo.Object, args []tengo.Object) (tengo.Object, error) {
	vm, aborts := ms.take()
	slots := ms.globals.values
	var err error
	// From here on abort reaches the machine, so an abort cannot be missed.
	if !ms.cutShort() {
		slots[calleeSlot], slots[argumentsSlot] = f, &tengo.Array{Value: args}
		if err = ms.run(vm); ms.cutShort() {
			ms.stoppedAt(slices.Compact(stoppedAt(vm, ms.pool.files, 1)))
		}
	}
	result := slots[resultSlot]
	clear(slots[:firstNamedSlot])

	ms.mu.Lock()
	defer ms.mu.Unlock()
	ms.running = ms.running[:len(ms.running)-1]
	if ms.aborts != aborts {
		return nil, nil
	}
	// A machine remembers an error or an abort, so only one with neither is reused.
	if err == nil {
		ms.idle = append(ms.idle, vm)
	}
	return result, err
}

func (ms *machines) take() (vm *tengo.VM, aborts int) {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	if last := len(ms.idle) - 1; last >= 0 {
		vm, ms.idle = ms.idle[last], ms.idle[:last]
	} else {
		main := &tengo.CompiledFunction{Instructions: slices.Concat(
			tengo.MakeInstruction(parser.OpGetGlobal, calleeSlot),
			tengo.MakeInstruction(parser.OpGetGlobal, argumentsSlot),
			tengo.MakeInstruction(parser.OpCall, 1, 1), // one argument, spread
			tengo.MakeInstruction(parser.OpSetGlobal, resultSlot),
			tengo.MakeInstruction(parser.OpSuspend),
		)}
		code := &tengo.Bytecode{MainFunction: main, Constants: ms.pool.constants, FileSet: ms.pool.files}
		vm = tengo.NewVM(code, ms.globals.values, -1)
	}
	ms.running = append(ms.running, vm)
	return vm, ms.aborts
}

func (ms *machines) run(vm *tengo.VM) (err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			err = traced(explainPanic(recovered), stoppedAt(vm, ms.pool.files, 0))
		}
	}()
	if err := vm.Run(); err != nil {
		return explainFailure(err)
	}
	return nil
}

// abort stops every call in progress. Any goroutine may call it.
func (ms *machines) abort() {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	ms.aborts++
	for _, vm := range ms.running {
		vm.Abort()
	}
}

// discard drops the idle machines, whose stacks keep old values alive.
func (ms *machines) discard() {
	ms.mu.Lock()
	defer ms.mu.Unlock()
	ms.idle = nil
}
