package sandbox

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/windows"
)

// The SIDs of two integrity levels.
const lowIntegrity, untrusted = "S-1-16-4096", "S-1-16-0"

var createRestrictedToken = windows.NewLazySystemDLL("advapi32.dll").NewProc("CreateRestrictedToken")

// restrictedToken returns the client's token with no privileges or administrator's rights, and with
// low integrity, at which a process can change none of the user's files, settings or programs.
func restrictedToken() (token windows.Token, err error) {
	var own windows.Token
	const access = windows.TOKEN_DUPLICATE | windows.TOKEN_QUERY | windows.TOKEN_ASSIGN_PRIMARY | windows.TOKEN_ADJUST_DEFAULT
	if err := windows.OpenProcessToken(windows.CurrentProcess(), access, &own); err != nil {
		return 0, err
	}
	defer own.Close()
	administrators, err := windows.CreateWellKnownSid(windows.WinBuiltinAdministratorsSid)
	if err != nil {
		return 0, err
	}
	const disableMaxPrivilege = 1
	denied := windows.SIDAndAttributes{Sid: administrators}
	ok, _, err := createRestrictedToken.Call(uintptr(own), disableMaxPrivilege, 1, uintptr(unsafe.Pointer(&denied)), 0, 0, 0, 0, uintptr(unsafe.Pointer(&token)))
	if ok == 0 {
		return 0, err
	}
	if err := errors.Join(ownWhatItMakes(token), setIntegrity(token, lowIntegrity)); err != nil {
		return 0, errors.Join(err, token.Close())
	}
	return token, nil
}

// ownWhatItMakes gives the user, and not the administrators, the objects that are made with a token.
// Otherwise the guest of an elevated client could not open its own threads.
func ownWhatItMakes(token windows.Token) error {
	user, err := token.GetTokenUser()
	if err != nil {
		return err
	}
	descriptor, err := windows.SecurityDescriptorFromString("D:(A;;GA;;;SY)(A;;GA;;;" + user.User.Sid.String() + ")")
	if err != nil {
		return err
	}
	list, _, err := descriptor.DACL()
	if err != nil {
		return err
	}
	return windows.SetTokenInformation(token, windows.TokenDefaultDacl, (*byte)(unsafe.Pointer(&list)), uint32(unsafe.Sizeof(list)))
}

func setIntegrity(token windows.Token, level string) error {
	sid, err := windows.StringToSid(level)
	if err != nil {
		return err
	}
	label := windows.Tokenmandatorylabel{Label: windows.SIDAndAttributes{Sid: sid, Attributes: windows.SE_GROUP_INTEGRITY}}
	return windows.SetTokenInformation(token, windows.TokenIntegrityLevel, (*byte)(unsafe.Pointer(&label)), label.Size())
}
