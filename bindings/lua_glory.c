#include "bindings/binding_list.h"

const Binding glory_binding = {0};
