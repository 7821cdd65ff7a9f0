package trajectory

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

// maxNumberLength keeps arithmetic cheap whatever a file holds.
const maxNumberLength = 80

// floatDecimals is how many decimals a float holds beside the ten digits of an int32.
const floatDecimals = 5

// Number is an exact, immutable rational. In floating point 61.4 - 64.4 is
// below -3, which would turn a warning into a regression. The zero value is 0.
// Compare with Cmp or Equal, never with ==.
type Number struct {
	_ [0]func()
	// Nearly every number is top/bottom in lowest terms, which needs no allocation.
	// A bottom of 0 stands for 1. rat is set only where 32 bits are too few.
	top, bottom int32
	rat         *big.Rat
}

// Int makes a whole Number.
func Int(n int) Number { return fraction(int64(n), 1) }

func fraction(top, bottom int64) Number {
	if bottom == 0 {
		panic("division by zero")
	}
	if bottom != 1 {
		top, bottom = lowestTerms(top, bottom)
	}
	if top < -math.MaxInt32 || top > math.MaxInt32 || bottom > math.MaxInt32 {
		return Number{rat: big.NewRat(top, bottom)}
	}
	return Number{top: int32(top), bottom: int32(bottom)}
}

// lowestTerms also makes the bottom positive.
func lowestTerms(top, bottom int64) (int64, int64) {
	divisor := top
	for rest := bottom; rest != 0; {
		divisor, rest = rest, divisor%rest
	}
	if divisor < 0 != (bottom < 0) {
		divisor = -divisor
	}
	return top / divisor, bottom / divisor
}

func ofRat(rat *big.Rat) Number {
	if rat.Num().BitLen() < 32 && rat.Denom().BitLen() < 32 {
		return fraction(rat.Num().Int64(), rat.Denom().Int64())
	}
	return Number{rat: rat}
}

// terms gives n as a/b and m as c/d, if both are small: no sum of two products then overflows.
func terms(n, m Number) (a, b, c, d int64, small bool) {
	return int64(n.top), int64(max(n.bottom, 1)), int64(m.top), int64(max(m.bottom, 1)), n.rat == nil && m.rat == nil
}

// ParseNumber reads a plain decimal such as "71.5", "-3" or "070". It takes no
// exponent, base prefix or separator.
func ParseNumber(text string) (Number, error) {
	whole, decimals, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(text, "+"), "-"), ".")
	if len(text) > maxNumberLength || whole+decimals == "" || strings.Trim(whole+decimals, "0123456789") != "" {
		return Number{}, notANumber(text)
	}
	if top, err := strconv.ParseInt(strings.Replace(text, ".", "", 1), 10, 64); err == nil && len(text) < 16 {
		return fraction(top, int64(math.Pow10(len(decimals)))), nil
	}
	if rat, ok := new(big.Rat).SetString(text); ok {
		return ofRat(rat), nil
	}
	return Number{}, notANumber(text)
}

// notANumber is an error whose message is made on demand: readers try many texts, and show few.
type notANumber string

func (text notANumber) Error() string { return fmt.Sprintf("%.40q is not a number", string(text)) }

// parseExact reads what Exact wrote.
func parseExact(text string) (Number, error) {
	top, bottom, isFraction := strings.Cut(text, "/")
	n, err := ParseNumber(top)
	if err != nil || !isFraction {
		return n, err
	}
	d, err := ParseNumber(bottom)
	if err != nil || d.Sign() == 0 {
		return Number{}, notANumber(text)
	}
	return n.Quo(d), nil
}

func (n Number) value() *big.Rat {
	if n.rat == nil {
		return big.NewRat(int64(n.top), int64(max(n.bottom, 1)))
	}
	return n.rat
}

// endsWithin knows a number that needs no rounding to this many decimals, and has at
// most 15 digits: a float holds those, and its shortest form gives them back.
func (n Number) endsWithin(decimals int) bool {
	return n.rat == nil && int32(math.Pow10(min(decimals, floatDecimals)))%max(n.bottom, 1) == 0
}

// Add returns n + m.
func (n Number) Add(m Number) Number {
	if a, b, c, d, small := terms(n, m); small {
		return fraction(a*d+c*b, b*d)
	}
	return ofRat(new(big.Rat).Add(n.value(), m.value()))
}

// Sub returns n - m.
func (n Number) Sub(m Number) Number { return n.Add(m.Neg()) }

// Mul returns n * m.
func (n Number) Mul(m Number) Number {
	if a, b, c, d, small := terms(n, m); small {
		return fraction(a*c, b*d)
	}
	return ofRat(new(big.Rat).Mul(n.value(), m.value()))
}

// Quo returns n / m. It panics if m is 0.
func (n Number) Quo(m Number) Number {
	if a, b, c, d, small := terms(n, m); small {
		return fraction(a*d, b*c)
	}
	return ofRat(new(big.Rat).Quo(n.value(), m.value()))
}

// Neg returns -n.
func (n Number) Neg() Number { return n.Mul(Int(-1)) }

// Cmp returns -1, 0 or 1 as n is below, equal to or above m.
func (n Number) Cmp(m Number) int {
	if a, b, c, d, small := terms(n, m); small {
		return cmp.Compare(a*d, c*b)
	}
	return n.value().Cmp(m.value())
}

// Equal reports whether n and m are the same number.
func (n Number) Equal(m Number) bool { return n.Cmp(m) == 0 }

// Sign returns -1, 0 or 1.
func (n Number) Sign() int { return n.Cmp(Number{}) }

// Float is the nearest float64, for drawing and JSON. No rule uses it.
func (n Number) Float() float64 {
	if n.rat == nil {
		return float64(n.top) / float64(max(n.bottom, 1))
	}
	f, _ := n.rat.Float64()
	return f
}

// Format rounds to at most this many decimals and drops trailing zeros.
func (n Number) Format(decimals int) string {
	if n.endsWithin(decimals) {
		return strconv.FormatFloat(n.Float(), 'f', -1, 64)
	}
	text := n.value().FloatString(decimals)
	if strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	if text == "-0" {
		return "0"
	}
	return text
}

// Signed is Format with a plus before a positive number.
func (n Number) Signed(decimals int) string {
	text := n.Format(decimals)
	if n.Sign() > 0 && text != "0" {
		return "+" + text
	}
	return text
}

// String rounds to one decimal.
func (n Number) String() string { return n.Format(1) }

// Exact loses nothing: a decimal where one is exact, else a fraction such as "212/3".
func (n Number) Exact() string {
	if n.endsWithin(floatDecimals) {
		return n.Format(floatDecimals)
	}
	if decimals, exact := n.value().FloatPrec(); exact {
		return n.Format(decimals)
	}
	return n.value().String()
}

// round returns the number that Format shows.
func (n Number) round(decimals int) Number {
	if n.endsWithin(decimals) {
		return n
	}
	rat, _ := new(big.Rat).SetString(n.value().FloatString(decimals))
	return ofRat(rat)
}

// Mean is the plain mean of at least one number.
func Mean(numbers []Number) Number {
	if len(numbers) == 1 {
		return numbers[0]
	}
	var sum Number
	for _, n := range numbers {
		sum = sum.Add(n)
	}
	return sum.Quo(Int(len(numbers)))
}
