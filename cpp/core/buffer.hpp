// Large arrays that are read at random.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace cliquenet {

// Asks for huge pages, which spare most page faults and TLB misses, and leaves elements
// uninitialised, so memory costs nothing until it is written.
template <class T> struct BufferAllocator {
    using value_type = T;

    BufferAllocator() = default;
    template <class U> explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

    T* allocate(std::size_t n) {
        void* memory = ::operator new(n * sizeof(T), alignment(n));
#ifdef __linux__
        if (is_huge(n)) {
            madvise(memory, n * sizeof(T), MADV_HUGEPAGE);
        }
#endif
        return static_cast<T*>(memory);
    }
    void deallocate(T* memory, std::size_t n) { ::operator delete(memory, alignment(n)); }
    template <class U> void construct(U* element) { ::new (element) U; }
    bool operator==(const BufferAllocator&) const = default;

private:
    static constexpr std::size_t huge_page = std::size_t{1} << 21;
    static constexpr std::size_t cache_line = 64;

    static bool is_huge(std::size_t n) { return n * sizeof(T) >= huge_page; }
    static std::align_val_t alignment(std::size_t n) {
        return std::align_val_t{is_huge(n) ? huge_page : cache_line};
    }
};

template <class T> using Buffer = std::vector<T, BufferAllocator<T>>;

inline void prefetch(const void* address) {
    __builtin_prefetch(address);
    __asm__ volatile(""); // Or GCC takes a function that only prefetches for dead code.
}

} // namespace cliquenet
