ROUNDS = 10000


def shift(message: str, key: int) -> str:
    result = ""
    for letter in message:
        code = ord(letter)
        if code >= 65 and code <= 90:
            result = result + chr((code - 65 + key) % 26 + 65)
        elif code >= 97 and code <= 122:
            result = result + chr((code - 97 + key) % 26 + 97)
        else:
            result = result + letter
    return result


def main() -> None:
    message = "The quick brown fox jumps over the lazy dog."
    correct = 0
    secret = ""
    for i in range(1, ROUNDS + 1):
        key = i % 25 + 1
        secret = shift(message, key)
        if shift(secret, 26 - key) == message:
            correct += 1
    print(correct, secret)


main()
