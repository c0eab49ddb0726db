/* The three functions of api-ms-win-core-path-l1-1-0.dll that Python 3.10 imports, for Windows 7,
   which has only their forerunners in shlwapi. Those stop at MAX_PATH, as Windows 7 itself does.
   Later Windows, and Wine, take their own and never open this file. */
#include <windows.h>
#include <shlwapi.h>

#define EXPORT __declspec(dllexport) HRESULT WINAPI
#define TOO_LONG HRESULT_FROM_WIN32(ERROR_FILENAME_EXCED_RANGE)
#define NO_ROOM HRESULT_FROM_WIN32(ERROR_INSUFFICIENT_BUFFER)

static int length(PCWSTR text) { return text ? lstrlenW(text) : 0; }

/* The result is made apart, since a caller may pass the same buffer in and out. */
static HRESULT hand_over(PWSTR out, size_t room, PCWSTR result, BOOL made) {
    BOOL fits = made && (size_t)length(result) < room;
    lstrcpyW(out, fits ? result : L"");
    return fits ? S_OK : made ? NO_ROOM : TOO_LONG;
}

EXPORT PathCchCanonicalizeEx(PWSTR out, size_t room, PCWSTR path, ULONG flags) {
    WCHAR result[MAX_PATH + 1];
    if (!out || !room || !path) return E_INVALIDARG;
    return hand_over(out, room, result, length(path) < MAX_PATH && PathCanonicalizeW(result, path));
}

EXPORT PathCchCombineEx(PWSTR out, size_t room, PCWSTR folder, PCWSTR more, ULONG flags) {
    WCHAR result[MAX_PATH + 1];
    BOOL is_short = length(folder) + length(more) + 1 < MAX_PATH;
    if (!out || !room || !(folder || more)) return E_INVALIDARG;
    return hand_over(out, room, result, is_short && PathCombineW(result, folder, more));
}

static PCWSTR past_name(PCWSTR path) {
    while (*path && *path != L'\\') path++;
    return *path ? path + 1 : path;
}

static BOOL has_drive(PCWSTR path) {
    return (path[0] | 32) >= L'a' && (path[0] | 32) <= L'z' && path[1] == L':';
}

EXPORT PathCchSkipRoot(PCWSTR path, PCWSTR *rest) {
    BOOL is_extended;
    if (!path || !rest) return E_INVALIDARG;
    is_extended = StrCmpNW(path, L"\\\\?\\", 4) == 0;
    if (StrCmpNIW(path, L"\\\\?\\UNC\\", 8) == 0) {
        *rest = past_name(past_name(path + 8));
    } else if (has_drive(path + 4 * is_extended)) {
        path += 4 * is_extended + 2;
        *rest = path + (*path == L'\\');
    } else if (is_extended) {
        if (StrCmpNIW(path + 4, L"Volume{", 7)) return E_INVALIDARG;
        *rest = past_name(path + 4);
    } else if (path[0] == L'\\') {
        *rest = path[1] == L'\\' ? past_name(past_name(path + 2)) : path + 1;
    } else {
        return E_INVALIDARG;
    }
    return S_OK;
}
