#include "system/ram.hpp"

#include <windows.h>

#include <psapi.h>

namespace viewer {

Ram measureRam() {
    PROCESS_MEMORY_COUNTERS process{};
    GetProcessMemoryInfo(GetCurrentProcess(), &process, sizeof process);
    MEMORYSTATUSEX machine{.dwLength = sizeof machine};
    GlobalMemoryStatusEx(&machine);
    return {.resident = process.WorkingSetSize,
            .peakResident = process.PeakWorkingSetSize,
            .available = machine.ullAvailPhys};
}

}  // namespace viewer
