// Ranges and growable arrays of plain items.
#pragma once

extern "C" {
#include "base/array.h"
}

namespace gore {

template <typename Item> struct Range {
    Item *first, *last;

    Item *begin() const {
        return first;
    }
    Item *end() const {
        return last;
    }
    int size() const {
        return int(last - first);
    }
};

/// A growable array on the host's allocator.
template <typename Item> struct List {
    Item *items = nullptr;
    int count = 0, capacity = 0;

    bool reserve(const GoreAllocator *allocator, int wanted) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): an item may be a pointer.
        return wanted <= capacity || array_grow(allocator, &items, &capacity, wanted, sizeof(Item));
    }
    /// False if memory ran out, which drops the item.
    bool push(const GoreAllocator *allocator, const Item &item) {
        if (!reserve(allocator, count + 1)) return false;
        items[count++] = item;
        return true;
    }
    Item *begin() const {
        return items;
    }
    Item *end() const {
        return items + count;
    }
    Range<Item> slice(int first, int length) const {
        return {items + first, items + first + length};
    }
};

template <typename... Lists> void free_lists(const GoreAllocator *allocator, Lists &...lists) {
    (memory_free(allocator, static_cast<void *>(lists.items)), ...);
}

} // namespace gore
