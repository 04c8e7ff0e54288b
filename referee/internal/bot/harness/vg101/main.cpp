// The main of a Tank War entry. With -r it plays a match, and with -t it plays tank-rules.
#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <sstream>

#include "lab7.h"

namespace {

bool start(std::istream &in, Game *game) {
    int xA, yA, xB, yB, headingA, headingB;
    if (!(in >> xA >> yA >> xB >> yB >> headingA >> headingB)) return false;
    game->initialize(xA, yA, xB, yB, static_cast<Direction>(headingA), static_cast<Direction>(headingB));
    return true;
}

Turn playTurn(Game *game, int moveA, int moveB) {
    game->move(Tank_A, static_cast<Move>(moveA));
    game->move(Tank_B, static_cast<Move>(moveB));
    return game->turn();
}

void playMatch() {
    Game *game = getMyGame();
    Brain *brain = getMyBrain();
    if (!start(std::cin, game)) return;
    brain->initialize();
    int own, foe;
    do {
        own = brain->judge();
        std::cout << own << std::endl;
    } while (std::cin >> foe && playTurn(game, own, foe) == T_Cont);
}

std::string describe(const Game *game, Turn result) {
    std::ostringstream words;
    words << "MOVE " << static_cast<int>(result);
    if (result != T_Cont) return words.str();
    const Map map = game->getMap();
    words << ' ' << map.border;
    int named = 0;
    for (int y = -EXTRA_SIZE; y < MAP_SIZE + EXTRA_SIZE; y++) {
        for (int x = -EXTRA_SIZE; x < MAP_SIZE + EXTRA_SIZE; x++) {
            const Block block = map.block[y + EXTRA_SIZE][x + EXTRA_SIZE];
            // The bound keeps a map that was never cleared within one answer.
            if (block == B_Blank || named++ >= 400) continue;
            words << ' ' << (block == B_Tank_A ? 'A' : block == B_Tank_B ? 'B' : '*') << ' ' << x << ' ' << y;
        }
    }
    return words.str();
}

void playRules(std::FILE *answers) {
    Game *game = getMyGame();
    Turn result = T_Cont;
    std::string line, greeting;
    while (std::getline(std::cin, line)) {
        std::istringstream words(line);
        std::string key;
        int a, b, c;
        words >> key;
        if (key == "HELLO") greeting = "I AM lab7";
        if (key == "YOU") greeting = "OK";
        if (key == "START") start(words, game);
        if (key == "BORDER" && words >> a) game->setBorder(a);
        if (key == "BULLET" && words >> a >> b >> c) game->addBullet(Vector2<>(a, b), static_cast<Direction>(c));
        if (key == "MOVES" && words >> a >> b) result = playTurn(game, a, b);
        if (!key.empty()) continue;
        std::fprintf(answers, "%s\n\n", (greeting.empty() ? describe(game, result) : greeting).c_str());
        std::fflush(answers);
        greeting.clear();
    }
}

}  // namespace

int main(int argc, char **argv) {
    const std::string mode = argc == 2 ? argv[1] : "";
    if (mode == "-r") {
        playMatch();
    } else if (mode == "-t") {
        std::FILE *answers = fdopen(dup(STDOUT_FILENO), "w");
        dup2(STDERR_FILENO, STDOUT_FILENO);  // what the entry prints is no answer
        playRules(answers);
    } else {
        std::cerr << "this is a Tank War entry: give it to `referee run --game tank`, with no arguments\n";
        return 2;
    }
}
