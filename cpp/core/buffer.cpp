#include "core/buffer.hpp"

#include <algorithm>
#include <fstream>
#include <stdexcept>
#include <string>

#include <sys/mman.h>
#include <unistd.h>

namespace cliquenet {
namespace {

class OutOfMemory : public std::bad_alloc {
public:
    explicit OutOfMemory(const std::string& message) : message_(message) {}
    [[nodiscard]] const char* what() const noexcept override { return message_.what(); }

private:
    std::runtime_error message_; // Unlike a string, it is copied without throwing.
};

std::string megabytes(std::uint64_t n_bytes) { return std::to_string(n_bytes / 1'000'000) + " MB"; }

std::uint64_t resident_bytes() {
    std::uint64_t n_mapped = 0;
    std::uint64_t n_resident = 0;
    std::ifstream("/proc/self/statm") >> n_mapped >> n_resident;
    return n_resident * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

} // namespace

void* allocate_huge(std::size_t n_bytes) {
    const auto refusal = [&](const std::string& reason) {
        return OutOfMemory("the next array needs " + megabytes(n_bytes) + " of memory, " + reason);
    };
    const std::uint64_t limit = resident_limit;
    if (const std::uint64_t left = limit - std::min(limit, resident_bytes()); n_bytes > left) {
        throw refusal("and this machine, container or job leaves " + megabytes(left));
    }
    void* memory = ::operator new(n_bytes, std::align_val_t{huge_page}, std::nothrow);
    if (memory == nullptr) {
        throw refusal("which is more than ulimit or the system grants");
    }
#ifdef MADV_HUGEPAGE
    madvise(memory, n_bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

} // namespace cliquenet
