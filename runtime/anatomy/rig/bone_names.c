#include "anatomy/rig/bone_names.h"

#include <string.h>

enum { MAX_WORDS = 16 };

/// A name's letters in lower case, and where each word starts among them.
typedef struct Words {
    char letters[NAME_MAX_LETTERS];
    int starts[MAX_WORDS + 1];
    int count;
} Words;

/// The first entry that matches wins. A word may be written as two ("UpperArm", "upper_arm").
/// Words that are not ASCII match anywhere, since those scripts use no spaces.
static const struct {
    NameTag tag;
    const char *words;
} vocabulary[] = {
    {TAG_PROP, "weapon wpn prop sword greatsword shield axe gun rifle pistol shotgun bow crossbow "
               "arrow quiver dagger knife spear staff wand mace katana scabbard sheath torch "
               "武器 剣"},
    {TAG_DRAPE, "hair ponytail twintail pigtail braid cape cloak scarf ribbon 髪 マント リボン"},
    {TAG_CLOTH, "skirt cloth coat dress robe sleeve apron loincloth tassel スカート 袖"},
    {TAG_WING, "wing wings aile ala fluegel 翼 羽"},
    {TAG_TAIL, "tail queue cola coda schwanz 尻尾 しっぽ 尾"},
    {TAG_CLAVICLE, "clavicle collar collarbone scapula clavicula"},
    {TAG_FOREARM, "forearm lowerarm armlower lowarm elbow radius ulna unterarm avantbras antebrazo "
                  "ひじ 肘 前腕"},
    {TAG_UPPER_ARM, "upperarm armupper uparm humerus oberarm 上腕"},
    {TAG_HAND, "hand wrist mano 手首"},
    {TAG_THIGH, "thigh upperleg legupper upleg femur oberschenkel cuisse muslo coxa 太もも 大腿"},
    {TAG_SHIN,
     "shin calf knee lowerleg leglower lowleg tibia unterschenkel genou rodilla ひざ 膝 小腿"},
    {TAG_FOOT, "foot ankle fuss pied pie 足首"},
    {TAG_ARM, "arm flipper bras brazo braccio 腕 臂"},
    {TAG_LEG, "leg frontleg foreleg backleg hindleg rearleg toe toes bein jambe pierna perna gamba "
              "足 脚 腿"},
    {TAG_NECK, "neck hals cou cuello collo 首 颈"},
    {TAG_HEAD, "head skull kopf tete cabeza cabeca testa 頭 头"},
    {TAG_CREST, "antenna antennae horn hat"},
};

static const char left_words[] = "l left lf lft links gauche izq izquierda 左";
static const char right_words[] = "r right rt rgt rechts droite der derecha 右";
/// What marks a bone as being on neither side, and the escape that FBX writes for punctuation.
static const char filler_words[] = "c m x center centre fbxasc";
static const char front_words[] = "front frontleg foreleg";
static const char back_words[] = "back backward backwards hind rear backleg hindleg rearleg";
static const char face_words[] =
    "eye eyes eyeball eyelid brow eyebrow jaw chin mouth lip lips teeth "
    "tongue nose snout muzzle beak 目 舌";
static const char trunk_words[] =
    "hips pelvis spine torso body chest abdomen thorax back shoulders belly root";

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
    for (const char *c = name; *c && length < NAME_MAX_LETTERS; previous = *c++) {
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

/// A namespace, as in "SwordMan:Hips", names the character and not the bone.
static const char *without_namespace(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

NameHint name_hint(const char *name) {
    name = without_namespace(name);
    Words words = split_words(name);
    NameHint hint = {.tag = TAG_NONE, .side = SIDE_CENTER};
    for (int i = 0; i < COUNT_OF(vocabulary) && hint.tag == TAG_NONE; i++) {
        if (has_any_word(name, &words, vocabulary[i].words)) hint.tag = vocabulary[i].tag;
    }
    bool left = has_any_word(name, &words, left_words);
    if (left != has_any_word(name, &words, right_words)) hint.side = left ? SIDE_LEFT : SIDE_RIGHT;
    hint.end = has_any_word(name, &words, front_words) - has_any_word(name, &words, back_words);
    hint.face = hint.tag == TAG_NONE && has_any_word(name, &words, face_words);
    hint.trunk = hint.tag == TAG_NONE && hint.side == SIDE_CENTER && !hint.face &&
                 has_any_word(name, &words, trunk_words);
    return hint;
}

bool name_has_word(const char *name, const char *list) {
    name = without_namespace(name);
    Words words = split_words(name);
    return has_any_word(name, &words, list);
}

NameStem name_stem(const char *name) {
    Words words = split_words(without_namespace(name));
    NameStem stem = {.side = SIDE_CENTER};
    for (int i = 0, end = 0; i < words.count; i++) {
        char word[NAME_MAX_LETTERS + 1] = {0};
        memcpy(word, words.letters + words.starts[i],
               (size_t)(words.starts[i + 1] - words.starts[i]));
        const char *kept = word;
        if (name_has_word(word, left_words) || name_has_word(word, right_words)) {
            stem.side = name_has_word(word, left_words) ? SIDE_LEFT : SIDE_RIGHT;
            continue;
        }
        if (name_has_word(word, filler_words)) continue;
        // CMU's first skeletons run the side into the word: "lfemur".
        if ((word[0] == 'l' || word[0] == 'r') && name_hint(word + 1).tag >= TAG_CLAVICLE)
            stem.side = *kept++ == 'l' ? SIDE_LEFT : SIDE_RIGHT;
        while (*kept) stem.letters[end++] = *kept++;
    }
    return stem;
}
