/* Runs python\python.bin, from this program's own folder, and passes on its exit code.
   It needs no C runtime, and leaves the working folder alone. */
#include <windows.h>

static WCHAR command[1024];
static STARTUPINFOW startup = {sizeof startup};
static JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits;

void start(void) {
    PROCESS_INFORMATION python;
    DWORD code = 1;
    HANDLE job = CreateJobObjectW(NULL, NULL);
    DWORD end = GetModuleFileNameW(NULL, command + 1, 900);

    while (end && command[end] != L'\\') end--;
    command[0] = L'"';
    lstrcpyW(command + end, L"\\python\\python.bin\" -B -m bot.tournament.entry");
    if (CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &python)) {
        /* A venue that kills this program must not leave Python running. */
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
        AssignProcessToJobObject(job, python.hProcess);
        WaitForSingleObject(python.hProcess, INFINITE);
        GetExitCodeProcess(python.hProcess, &code);
    }
    ExitProcess(code);
}
