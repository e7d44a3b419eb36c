#include "bindings/binding_list.h"

const Binding chain_binding = {0};
