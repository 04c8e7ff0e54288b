package starter

import "strings"

func javaScriptSyntax() *syntax {
	return &syntax{
		indent: "  ", terminator: ";", rename: camelCase,
		parameter: "$name", function: "function $name($parameters) {",
		format: func(numbers []string) string { return "`${" + strings.Join(numbers, "} ${") + "}`" },
		rules: []rule{
			{textConstant, "const $1 = $2"},
			{stepsBegin, "const $1 = ["},
			{stepsItem, "{ name: $1, dx: $2, dy: $3 },"},
			{newList, "const $1 = []"},
			{assignment, "const $1 = "},
			{appending, "$1.push($2)"},
			{forRange, "for (let $1 = $2; $1 < $3; $1++) {"},
			{forEach, "for (const $1 of $2) {"},
			{condition, "if ($1) {"},
			{toNumber, "Number("},
			{tail, "$1.slice($2)"},
			{" == ", " === "},
		},
	}
}

func cppSyntax() *syntax {
	return &syntax{
		indent: "    ", terminator: ";",
		types:      map[string]string{"int": "int", "bool": "bool", "Step": "Step", "list[str]": "Strings"},
		parameters: map[string]string{"str": "const std::string&", "Position": "const Position&"},
		parameter:  "$type $name", function: "$type $name($parameters) {",
		format: func(numbers []string) string {
			return "std::to_string(" + strings.Join(numbers, `) + " " + std::to_string(`) + ")"
		},
		rules: []rule{
			{textConstant, "const std::string $1 = $2"},
			{stepsBegin, "const Step $1[] = {"},
			{stepsItem, "{$1, $2, $3},"},
			{stepsEnd, "}"},
			{newList, "Strings $1"},
			{assignment, "const auto $1 = "},
			{appending, "$1.push_back($2)"},
			{forRange, "for (int $1 = $2; $1 < $3; $1++) {"},
			{forEach, "for (const auto& $1 : $2) {"},
			{condition, "if ($1) {"},
			{toNumber, "std::stoi("},
			{tail, "Strings($1.begin() + $2, $1.end())"},
		},
	}
}

func javaSyntax() *syntax {
	return &syntax{
		margin: "    ", indent: "    ", terminator: ";", rename: camelCase,
		types:     map[string]string{"int": "int", "bool": "boolean", "str": "String", "Step": "Step", "Position": "Position", "list[str]": "List<String>"},
		parameter: "$type $name", function: "static $type $name($parameters) {",
		format: func(numbers []string) string {
			if len(numbers) == 1 {
				return "Integer.toString(" + numbers[0] + ")"
			}
			return strings.Join(numbers, ` + " " + `)
		},
		rules: []rule{
			{textConstant, "static final String $1 = $2"},
			{stepsBegin, "static final Step[] $1 = {"},
			{stepsItem, "new Step($1, $2, $3),"},
			{stepsEnd, "}"},
			{newList, "List<String> $1 = new ArrayList<>()"},
			{assignment, "var $1 = "},
			{appending, "$1.add($2)"},
			{forRange, "for (int $1 = $2; $1 < $3; $1++) {"},
			{forEach, "for (var $1 : $2) {"},
			{`\.(name|seat) == ("\w*"|\w+)`, ".$1.equals($2)"}, // the fields that are text
			{condition, "if ($1) {"},
			{toNumber, "Integer.parseInt("},
			{tail, "Arrays.copyOfRange($1, $2, $1.length)"},
		},
	}
}

func goSyntax() *syntax {
	return &syntax{
		indent:    "\t",
		types:     map[string]string{"int": "int", "bool": "bool", "str": "string", "Step": "Step", "Position": "Position", "list[str]": "[]string"},
		parameter: "$name $type", function: "func $name($parameters) $type {",
		rename: func(name string) string {
			if name == strings.ToUpper(name) {
				name = strings.ToLower(name)
			}
			return camelCase(name)
		},
		format: func(numbers []string) string { return "fmt.Sprint(" + strings.Join(numbers, ", ") + ")" },
		rules: []rule{
			{textConstant, "const $1 = $2"},
			{stepsBegin, "var $1 = []Step{"},
			{stepsItem, "{$1, $2, $3},"},
			{stepsEnd, "}"},
			{newList, "var $1 []string"},
			{assignment, "$1 := "},
			{appending, "$1 = append($1, $2)"},
			{forRange, "for $1 := $2; $1 < $3; $1++ {"},
			{forEach, "for _, $1 := range $2 {"},
			{condition, "if $1 {"},
			{toNumber, "number("},
			{` \* `, "*"}, // as gofmt writes a product in a sum
		},
	}
}
