/* Runs python\python.bin, from this program's own folder, and passes on its exit code.
   It needs no C runtime, and leaves the working folder alone.

   Python prints into a pipe, which is copied to this program's output. BASIL's runner gives it a
   Unix file for that, and under Wine Python dies at start-up if it is handed one. */
#include <windows.h>

static WCHAR command[1024];
static STARTUPINFOW startup = {sizeof startup};
static SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
static char printed[512];
static JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits;

void start(void) {
    PROCESS_INFORMATION python;
    DWORD code = 1, count;
    HANDLE output;
    HANDLE job = CreateJobObjectW(NULL, NULL);
    DWORD end = GetModuleFileNameW(NULL, command + 1, 900);

    while (end && command[end] != L'\\') end--;
    command[0] = L'"';
    lstrcpyW(command + end, L"\\python\\python.bin\" -B -m bot.tournament.entry");
    CreatePipe(&output, &startup.hStdOutput, &inherited, 0);
    startup.hStdError = startup.hStdOutput;
    startup.hStdInput = CreateFileW(L"NUL", GENERIC_READ, 0, &inherited, OPEN_EXISTING, 0, NULL);
    startup.dwFlags = STARTF_USESTDHANDLES;
    if (CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &python)) {
        /* A venue that kills this program must not leave Python running. */
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
        AssignProcessToJobObject(job, python.hProcess);
        CloseHandle(startup.hStdOutput);
        while (ReadFile(output, printed, sizeof printed, &count, NULL))
            WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), printed, count, &count, NULL);
        WaitForSingleObject(python.hProcess, INFINITE);
        GetExitCodeProcess(python.hProcess, &code);
    }
    ExitProcess(code);
}
