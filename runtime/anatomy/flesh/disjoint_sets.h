// Union-find over an array in which each item starts as its own index. A set's root is its least.
#pragma once

static inline int sets_find(int *parents, int item) {
    while (parents[item] != item) item = parents[item] = parents[parents[item]];
    return item;
}

static inline void sets_join(int *parents, int a, int b) {
    a = sets_find(parents, a);
    b = sets_find(parents, b);
    parents[a < b ? b : a] = a < b ? a : b;
}
