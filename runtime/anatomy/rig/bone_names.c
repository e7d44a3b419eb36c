#include "anatomy/rig/bone_names.h"

#include <string.h>

enum { MAX_WORDS = 16, MAX_LETTERS = 96 };

/// A name's letters in lower case, and where each word starts among them.
typedef struct Words {
    char letters[MAX_LETTERS];
    int starts[MAX_WORDS + 1];
    int count;
} Words;

/// The first entry that matches wins. A word may be written as two ("UpperArm", "upper_arm").
/// Words that are not ASCII match anywhere, since those scripts use no spaces.
static const struct {
    NameTag tag;
    const char *words;
} vocabulary[] = {
    {TAG_PROP,
     "weapon wpn prop sword greatsword shield axe gun rifle pistol shotgun bow crossbow "
     "arrow quiver dagger knife spear staff wand mace katana scabbard sheath torch 武器 剣"},
    {TAG_DRAPE, "hair ponytail twintail pigtail braid cape cloak scarf ribbon 髪 マント リボン"},
    {TAG_CLOTH, "skirt cloth coat dress robe sleeve apron loincloth tassel スカート 袖"},
    {TAG_WING, "wing wings aile ala fluegel 翼 羽"},
    {TAG_TAIL, "tail queue cola coda schwanz 尻尾 しっぽ 尾"},
    {TAG_CLAVICLE, "clavicle collar collarbone scapula clavicula"},
    {TAG_FOREARM,
     "forearm lowerarm armlower lowarm elbow unterarm avantbras antebrazo ひじ 肘 前腕"},
    {TAG_UPPER_ARM, "upperarm armupper uparm humerus oberarm 上腕"},
    {TAG_HAND, "hand wrist mano 手首"},
    {TAG_THIGH, "thigh upperleg legupper upleg femur oberschenkel cuisse muslo coxa 太もも 大腿"},
    {TAG_SHIN,
     "shin calf knee lowerleg leglower lowleg tibia unterschenkel genou rodilla ひざ 膝 小腿"},
    {TAG_FOOT, "foot ankle fuss pied pie 足首"},
    {TAG_ARM, "arm bras brazo braccio 腕 臂"},
    {TAG_LEG, "leg toe toes bein jambe pierna perna gamba 足 脚 腿"},
    {TAG_NECK, "neck hals cou cuello collo 首 颈"},
    {TAG_HEAD, "head skull kopf tete cabeza cabeca testa 頭 头"},
};

static const char left_words[] = "l left lf lft links gauche izq izquierda 左";
static const char right_words[] = "r right rt rgt rechts droite der derecha 右";

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static bool follows_side(const Words *words, int length) {
    const char *word = words->letters + words->starts[words->count - 1];
    length -= words->starts[words->count - 1];
    return (length == 4 && !memcmp(word, "left", 4)) || (length == 5 && !memcmp(word, "right", 5));
}

static Words split_words(const char *name) {
    Words words = {0};
    int length = 0;
    char previous = 0;
    for (const char *c = name; *c && length < MAX_LETTERS; previous = *c++) {
        if (!is_upper(*c) && !is_lower(*c)) continue;
        bool starts = (!is_upper(previous) && !is_lower(previous)) ||
                      (is_upper(*c) && (is_lower(previous) || is_lower(c[1]))) ||
                      follows_side(&words, length);
        if (starts && words.count == MAX_WORDS) break;
        if (starts) words.starts[words.count++] = length;
        words.letters[length++] = is_upper(*c) ? (char)(*c - 'A' + 'a') : *c;
    }
    words.starts[words.count] = length;
    return words;
}

static bool has_word(const char *name, const Words *words, const char *word, size_t length) {
    if (!is_lower(word[0])) {
        for (const char *c = strchr(name, word[0]); c; c = strchr(c + 1, word[0])) {
            if (!strncmp(c, word, length)) return true;
        }
        return false;
    }
    for (int first = 0; first < words->count; first++) {
        const char *start = words->letters + words->starts[first];
        if (*start != *word) continue;
        for (int end = first + 1; end <= first + 2 && end <= words->count; end++) {
            size_t span = (size_t)(words->starts[end] - words->starts[first]);
            if (span == length && !memcmp(start, word, length)) return true;
        }
    }
    return false;
}

static bool has_any_word(const char *name, const Words *words, const char *list) {
    while (*list) {
        size_t length = strcspn(list, " ");
        if (has_word(name, words, list, length)) return true;
        list += length + (list[length] == ' ');
    }
    return false;
}

NameHint name_hint(const char *name) {
    // A namespace, as in "SwordMan:Hips", names the character and not the bone.
    const char *colon = strrchr(name, ':');
    if (colon) name = colon + 1;
    Words words = split_words(name);
    NameHint hint = {TAG_NONE, SIDE_CENTER};
    for (int i = 0; i < COUNT_OF(vocabulary) && hint.tag == TAG_NONE; i++) {
        if (has_any_word(name, &words, vocabulary[i].words)) hint.tag = vocabulary[i].tag;
    }
    bool left = has_any_word(name, &words, left_words);
    if (left != has_any_word(name, &words, right_words)) hint.side = left ? SIDE_LEFT : SIDE_RIGHT;
    return hint;
}
