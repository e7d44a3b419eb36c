#include "bindings/binding_list.h"

const Binding blood_binding = {0};
