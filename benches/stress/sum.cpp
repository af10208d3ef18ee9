#include <iostream>

int main() {
    long long count, value, sum = 0;
    for (std::cin >> count; count-- && std::cin >> value;) sum += value;
    std::cout << sum << '\n';
}
