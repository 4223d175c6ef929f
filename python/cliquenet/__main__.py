from cliquenet.cli import main

main()
