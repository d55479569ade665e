package report

import (
	"os"

	"golang.org/x/sys/windows"
)

// takesEscapes asks a console to act on escape sequences, which it otherwise prints. One from before Windows 10 refuses.
func takesEscapes(console *os.File) bool {
	var mode uint32
	handle := windows.Handle(console.Fd())
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_PROCESSED_OUTPUT|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
